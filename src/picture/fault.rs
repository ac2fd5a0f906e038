//! Why a picture cannot be used.

use crate::diag::{Code, Diagnostic};
use crate::model::Text;

#[derive(Debug, Clone)]
pub(super) enum PictureFault {
    /// The reason completes "it cannot be used: ...".
    Broken(String),
    /// An SVG links to this, which is not a picture of pixels in the pack's folder.
    Refers(String),
    /// The file of this name is no longer what it was when the pack was loaded.
    Changed(String),
}

impl PictureFault {
    pub fn broken(reason: impl ToString) -> Self {
        Self::Broken(reason.to_string())
    }

    /// The same fault, in a picture that an SVG holds.
    pub fn inside(self, link: Option<&str>) -> Self {
        match (self, link) {
            (Self::Broken(reason), Some(link)) => {
                Self::Broken(format!("`{link}`, which it loads, is broken: {reason}"))
            }
            (Self::Broken(reason), None) => Self::Broken(format!("a picture embedded in it is broken: {reason}")),
            (other, _) => other,
        }
    }

    pub fn located(&self, path: &Text) -> Diagnostic {
        let name = &path.value;
        match self {
            Self::Broken(reason) => {
                Diagnostic::new(Code::BrokenPicture, path.span, format!("`{name}` cannot be used: {reason}"))
                    .help("export it again from your drawing program, as PNG, JPEG or SVG")
            }
            Self::Refers(link) => {
                let message = format!(
                    "`{name}` loads `{link}`, which is not a PNG, JPEG, WebP, TIFF or BMP file in the pack's folder"
                );
                Diagnostic::new(Code::OutsidePack, path.span, message)
                    .help("embed that picture in the SVG, or copy it into the pack's folder and link it from there")
            }
            Self::Changed(file) => {
                let message = format!("`{file}` has been changed or removed since the pack was loaded");
                Diagnostic::new(Code::MissingPicture, path.span, message)
                    .help("load the pack again, and leave its pictures in place while it is drawn")
            }
        }
    }
}
