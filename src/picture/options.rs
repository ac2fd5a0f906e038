//! How SVG is parsed.

use std::sync::{Arc, LazyLock};

use resvg::usvg::{self, ImageHrefResolver, fontdb};

pub(super) const FONT: &str = "DejaVu Sans";

/// Options that load no file and no system font, so that a picture is the same on every machine.
pub(crate) fn svg_options() -> usvg::Options<'static> {
    static FONTS: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
        let mut fonts = fontdb::Database::new();
        for face in [dejavu::sans::regular(), dejavu::sans::bold()] {
            fonts.load_font_source(fontdb::Source::Binary(Arc::new(face)));
        }
        // Text in an unknown family falls back to serif, and would vanish if that named no font.
        fonts.set_serif_family(FONT);
        fonts.set_sans_serif_family(FONT);
        Arc::new(fonts)
    });
    usvg::Options {
        font_family: FONT.into(),
        fontdb: Arc::clone(&FONTS),
        image_href_resolver: ImageHrefResolver {
            resolve_data: ImageHrefResolver::default_data_resolver(),
            resolve_string: Box::new(|_, _| None),
        },
        ..usvg::Options::default()
    }
}
