//! `explain`.

use clap::Args;

use super::{Stop, output};
use crate::diag::{Code, Error};

/// Say what a code means, with a wrong and a right example
#[derive(Args)]
#[command(after_help = "Examples:\n  tilewright explain farm-count\n  tilewright explain")]
pub(super) struct Explain {
    /// The code of an error or warning [default: list them all]
    code: Option<String>,
    /// Print every code's page, as one Markdown document
    #[arg(long, conflicts_with = "code")]
    all: bool,
}

impl Explain {
    pub fn run(self) -> Result<(), Stop> {
        let text = match self.code {
            None if self.all => reference_page(),
            None => Code::all()
                .map(|code| format!("{:<24} {:<8} {}\n", code.name(), code.severity().to_string(), code.summary()))
                .collect(),
            Some(name) => {
                let known: Vec<&str> = Code::all().map(Code::name).collect();
                let code = Code::named(&name)
                    .ok_or_else(|| Error::unknown("code", &name, &known, "as `tilewright explain` lists them"))?;
                format!("{} ({})\n\n{}", code.name(), code.severity(), code.page())
            }
        };
        Ok(output::print(&text)?)
    }
}

fn reference_page() -> String {
    let index: String = Code::all()
        .map(|code| format!("| [`{0}`](#{0}) | {1} | {2} |\n", code.name(), code.severity(), code.summary()))
        .collect();
    let pages: String = Code::all().map(|code| format!("\n## {}\n\n{}", code.name(), code.page())).collect();
    format!(
        "# Codes\n\n<!-- Made by `tilewright explain --all` from src/diag/codes. -->\n\n\
         A tile reports only the first stage that it fails, in the order of this table. An example without a `[pack]`\n\
         table stands in a pack that requires `base`.\n\n| Code | Level | When |\n|---|---|---|\n{index}{pages}"
    )
}
