//! `schema`.

use clap::{Args, ValueEnum};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::Value;

use super::{Stop, output};

/// Print a JSON Schema, for completion in an editor or for validation
#[derive(Args)]
#[command(after_help = "Example:\n  tilewright schema pack > pack.schema.json")]
pub(super) struct Schema {
    /// Which one
    #[arg(value_enum, ignore_case = true)]
    name: Name,
}

#[derive(Clone, Copy, ValueEnum)]
enum Name {
    /// A pack's TOML
    Pack,
    /// A board's TOML
    Board,
    /// A theme's TOML
    Theme,
    /// A translation's TOML
    Translation,
    /// What `check --format json` writes
    Check,
    /// What `export --to json` writes
    Export,
    /// What `score --format json` writes
    Score,
    /// What `simulate --format json` writes
    Simulation,
}

impl Schema {
    pub fn run(self) -> Result<(), Stop> {
        Ok(output::print(&self.name.text())?)
    }
}

impl Name {
    fn text(self) -> String {
        let schema = match self {
            Self::Pack => for_toml::<crate::syntax::PackFile>(),
            Self::Theme => for_toml::<crate::paint::ThemeFile>(),
            Self::Translation => for_toml::<crate::syntax::TranslationFile>(),
            Self::Board => for_toml::<crate::syntax::BoardFile>(),
            Self::Check => for_output::<super::report::JsonReport<'_>>(),
            Self::Export => for_output::<crate::interop::json::JsonExport<'_>>(),
            Self::Score => for_output::<super::score::ScoreSheet<'_>>(),
            Self::Simulation => for_output::<crate::simulate::Simulation>(),
        };
        format!("{:#}\n", schema.as_value())
    }
}

fn for_output<T: JsonSchema>() -> schemars::Schema {
    SchemaSettings::draft07().for_serialize().into_generator().into_root_schema_for::<T>()
}

fn for_toml<T: JsonSchema>() -> schemars::Schema {
    // TOML has no null, and editors would offer it.
    let drop_null = RecursiveTransform(|schema: &mut schemars::Schema| {
        if let Some(Value::Array(types)) = schema.get_mut("type") {
            types.retain(|name| name != "null");
        }
        if let Some(Value::Array(choices)) = schema.get_mut("anyOf") {
            choices.retain(|choice| choice["type"] != "null");
        }
    });
    let mut schema = SchemaSettings::draft07().with_transform(drop_null).into_generator().into_root_schema_for::<T>();
    // Without this, the Tombi editor extension rejects inline tables that run over several lines.
    schema.insert("x-tombi-toml-version".into(), "v1.1.0".into());
    schema
}
