//! Tiles of other shapes as models in a bag.

use kurbo::Point;

use super::assets::{Assets, Cell};
use super::objects::{Body, Mesh, Object, Transform};
use super::{Batch, SIDE};
use crate::diag::Error;
use crate::model::Shape;

/// In the game's units: thin, like the cards beside it.
const THICKNESS: f64 = 0.04;
/// The `MaterialIndex` of a matt finish.
const CARDBOARD: u8 = 3;

/// A bag to draw the tiles from blind.
pub(super) fn bag(
    title: String,
    shape: Shape,
    batches: &[Batch<'_>],
    assets: &mut Assets<'_>,
) -> Result<Object, Error> {
    let mesh_url = assets.add(shape.name(), "obj", prism(shape).into_bytes());
    let mut tiles = Vec::new();
    for batch in batches {
        let cells = [Cell::Face(&batch.drawn.art), Cell::Back(&batch.back)];
        let mesh = Mesh {
            mesh_url: mesh_url.clone(),
            diffuse_url: assets.add_grid(shape.name(), shape, [1, 2], &cells)?,
            collider_url: mesh_url.clone(),
            convex: true,
            material_index: CARDBOARD,
        };
        let tile = Object::tile(Body::Model { mesh }, &batch.drawn.design.tile, Transform::upright(), String::new());
        tiles.extend(std::iter::repeat_n(tile, batch.count));
    }
    Ok(Object::pile(Body::Bag { tiles }, title, Transform::upright()))
}

/// A tile's body as a Wavefront OBJ file, for a picture with the face above the back.
///
/// Y is up, x east and z south. The origin is the middle of the tile's first space, so that it snaps to a grid.
fn prism(shape: Shape) -> String {
    let (rim, width) = (shape.outline(), shape.spaces() as f64);
    let mut obj = Obj::default();
    let corner = |point: Point, height: f64, [u, v]: [f64; 2]| Vertex {
        place: [(point.x - 0.5) * SIDE, height * THICKNESS, (point.y - 0.5) * SIDE],
        texture: [u, v],
    };
    let on_face = |point: Point| corner(point, 0.5, [point.x / width, 1.0 - point.y / 2.0]);
    let on_back = |point: Point, height| corner(point, height, [1.0 - point.x / width, 0.5 - point.y / 2.0]);
    // A fan from the middle, since a double tile has three corners in line.
    let middle = (rim.iter().map(|point| point.to_vec2()).sum::<kurbo::Vec2>() / rim.len() as f64).to_point();
    for side in shape.sides() {
        let [from, to] = shape.corners_of(side).map(|corner| shape.corner_point(corner));
        obj.triangle([middle, to, from].map(on_face), [0.0, 1.0, 0.0]);
        obj.triangle([middle, from, to].map(|point| on_back(point, -0.5)), [0.0, -1.0, 0.0]);
        // The cut edge takes its colour from just inside the rim of the back.
        let on_edge = |(point, height): (Point, f64)| Vertex {
            texture: on_back(point.lerp(middle, 0.05), height).texture,
            ..on_back(point, height)
        };
        let outward = -shape.inward(side);
        for corners in [[(from, 0.5), (to, 0.5), (to, -0.5)], [(from, 0.5), (to, -0.5), (from, -0.5)]] {
            obj.triangle(corners.map(on_edge), [outward.x, 0.0, outward.y]);
        }
    }
    format!("o {}\n{}{}", shape.name(), obj.vertices, obj.faces)
}

#[derive(Clone, Copy)]
struct Vertex {
    place: [f64; 3],
    /// From the picture's bottom-left corner.
    texture: [f64; 2],
}

/// An OBJ file in the making.
#[derive(Default)]
struct Obj {
    vertices: String,
    faces: String,
    vertex_count: usize,
}

impl Obj {
    /// The corners go anticlockwise, seen from outside.
    fn triangle(&mut self, corners: [Vertex; 3], [across, up, along]: [f64; 3]) {
        self.faces.push('f');
        for Vertex { place: [x, y, z], texture: [u, v] } in corners {
            self.vertices += &format!("v {x:.4} {y:.4} {z:.4}\nvt {u:.4} {v:.4}\nvn {across:.4} {up:.4} {along:.4}\n");
            self.vertex_count += 1;
            self.faces += &format!(" {0}/{0}/{0}", self.vertex_count);
        }
        self.faces.push('\n');
    }
}
