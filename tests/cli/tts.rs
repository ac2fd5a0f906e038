//! `export --to tts`.
