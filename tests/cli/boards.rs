//! Board files: `check`, `score` and `render`.
