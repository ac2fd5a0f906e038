pub(crate) const TILE_MM: f64 = 45.0;
