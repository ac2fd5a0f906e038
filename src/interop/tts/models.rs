//! Tiles of other shapes as models in a bag.

use kurbo::{Line, Point};
use serde_json::{Value, json};

use super::assets::{Assets, Panel};
use super::objects::{self, Posture};
use super::{Copies, SIDE};
use crate::diag::Error;
use crate::geometry::convex;
use crate::model::{Blank, Shape};

/// In the game's units: thin, like the cards beside it.
const THICKNESS: f64 = 0.04;
/// The `MaterialIndex` of a matt finish.
const CARDBOARD: u8 = 3;
pub(super) const UPRIGHT: Posture = Posture { is_face_down: false, scale: 1.0 };

/// A bag to draw the tiles from blind.
pub(super) fn bag(title: &str, shape: Shape, contents: &[Copies<'_>], assets: &mut Assets<'_>) -> Result<Value, Error> {
    let mut tiles = Vec::new();
    for copies in contents {
        let cells = [Panel::Face(&copies.drawn.art), Panel::Back(&copies.back, shape)];
        let mut tile = objects::tile("Custom_Model", &copies.drawn.design.tile, UPRIGHT);
        tile["CustomMesh"] = mesh(shape.name(), shape.into(), cells, assets)?;
        tiles.extend(std::iter::repeat_n(tile, copies.count));
    }
    Ok(bagged(title, tiles))
}

pub(super) fn bagged(title: &str, objects: Vec<Value>) -> Value {
    let mut bag = objects::object("Bag", title, UPRIGHT);
    bag["ContainedObjects"] = objects.into();
    bag
}

/// `role` names its files.
pub(super) fn mesh(role: &str, blank: Blank, sides: [Panel<'_>; 2], assets: &mut Assets<'_>) -> Result<Value, Error> {
    let mesh_url = assets.add(role, "obj", prism(role, blank).into_bytes());
    Ok(json!({
        "MeshURL": mesh_url,
        "DiffuseURL": assets.add_grid(role, blank, [1, 2], &sides)?,
        "ColliderURL": mesh_url,
        "Convex": true,
        "MaterialIndex": CARDBOARD,
    }))
}

/// A body as a Wavefront OBJ file, for a picture with the face above the back.
///
/// Y is up, x east and z south. The origin is the middle of a tile's first space, so that it snaps to a grid.
fn prism(name: &str, blank: Blank) -> String {
    let (rim, width, both) = (blank.outline(), blank.size().width, 2.0 * blank.size().height);
    let origin = if let Blank::Tile(_) = blank { Point::new(0.5, 0.5) } else { blank.size().to_rect().center() };
    let (mut vertices, mut faces) = (Vec::new(), String::new());
    // The corners go anticlockwise, seen from outside.
    let mut triangle = |corners: [Vertex; 3], [across, up, along]: [f64; 3]| {
        faces.push('f');
        for Vertex { place: [x, y, z], texture: [u, v] } in corners {
            vertices.push(format!("v {x:.4} {y:.4} {z:.4}\nvt {u:.4} {v:.4}\nvn {across:.4} {up:.4} {along:.4}\n"));
            faces += &format!(" {0}/{0}/{0}", vertices.len());
        }
        faces.push('\n');
    };
    let corner = |point: Point, height: f64, [u, v]: [f64; 2]| Vertex {
        place: [(point.x - origin.x) * SIDE, height * THICKNESS, (point.y - origin.y) * SIDE],
        texture: [u, v],
    };
    let on_face = |point: Point| corner(point, 0.5, [point.x / width, 1.0 - point.y / both]);
    let on_back = |point: Point, height| corner(point, height, [1.0 - point.x / width, 0.5 - point.y / both]);
    // A fan from the middle, since a larger tile has corners in line.
    let middle = (rim.iter().map(|point| point.to_vec2()).sum::<kurbo::Vec2>() / rim.len() as f64).to_point();
    for (Line { p0: from, p1: to }, inward) in convex::edges(&rim) {
        triangle([middle, to, from].map(on_face), [0.0, 1.0, 0.0]);
        triangle([middle, from, to].map(|point| on_back(point, -0.5)), [0.0, -1.0, 0.0]);
        // The cut edge takes its colour from just inside the rim of the back.
        let on_edge = |(point, height): (Point, f64)| Vertex {
            texture: on_back(point.lerp(middle, 0.05), height).texture,
            ..on_back(point, height)
        };
        let outward = -inward;
        for corners in [[(from, 0.5), (to, 0.5), (to, -0.5)], [(from, 0.5), (to, -0.5), (from, -0.5)]] {
            triangle(corners.map(on_edge), [outward.x, 0.0, outward.y]);
        }
    }
    format!("o {name}\n{}{faces}", vertices.concat())
}

#[derive(Clone, Copy)]
struct Vertex {
    place: [f64; 3],
    /// From the picture's bottom-left corner.
    texture: [f64; 2],
}
