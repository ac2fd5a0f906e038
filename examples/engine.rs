//! What an engine does with a pack: load it, read each tile's farms, draw it, and export it all.
//!
//! ```sh
//! cargo run --example engine -- fishermen out
//! ```

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::ExitCode;

use tilewright::{ExportOptions, Pack, Target};

fn run(pack: &str, folder: Option<&Path>) -> Result<(), Box<dyn Error>> {
    let pack = Pack::load(pack)?;
    eprint!("{}", pack.warnings());
    for tile in pack.tiles() {
        println!("{} × {}", tile.count(), tile.id());
        let segments = tile.segments();
        for farm in tile.farms() {
            let cities: Vec<String> = farm.cities.iter().map(|&city| segments[city].sides.concat()).collect();
            println!("    farm {:?}, along the cities {cities:?}", farm.sides);
        }
    }

    let Some(folder) = folder else { return Ok(()) };
    fs::create_dir_all(folder)?;
    for (index, tile) in pack.tiles().enumerate() {
        fs::write(folder.join(format!("tile-{index}.png")), tile.to_png(256)?)?;
    }
    for file in pack.export(Target::Json, &ExportOptions::default())?.files {
        fs::write(folder.join(file.name), file.bytes)?;
    }
    Ok(())
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(arguments.first().map_or("base", String::as_str), arguments.get(1).map(Path::new)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
