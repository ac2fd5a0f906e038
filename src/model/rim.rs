//! The names and places of a shape's sides and corners.

use kurbo::Point;

/// The lists go clockwise from the north-west. Each corner is where the side with the same number begins.
pub(super) struct Rim {
    pub name: String,
    pub sides: Vec<String>,
    pub corners: Vec<String>,
    /// In side lengths, with y down.
    pub points: Vec<Point>,
}

impl Rim {
    pub fn of_half() -> Self {
        Self {
            name: "half".into(),
            sides: ["N", "D", "W"].map(String::from).into(),
            corners: ["NW", "NE", "SW"].map(String::from).into(),
            points: [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0)].map(Point::from).into(),
        }
    }

    pub fn of_block(width: usize, height: usize) -> Self {
        let name = match (width, height) {
            (1, 1) => "square".into(),
            (2, 1) => "double".into(),
            _ => format!("{width}x{height}"),
        };
        let mut rim = Self { name, sides: Vec::new(), corners: Vec::new(), points: Vec::new() };
        let mut point = Point::ZERO;
        let flanks = [
            ("N", "NW", width, (1.0, 0.0)),
            ("E", "NE", height, (0.0, 1.0)),
            ("S", "SE", width, (-1.0, 0.0)),
            ("W", "SW", height, (0.0, -1.0)),
        ];
        for (letter, corner, length, step) in flanks {
            // Sides are numbered from the west and from the north, which on two flanks is against the clock.
            let number = |rank: usize| if step.0 + step.1 > 0.0 { rank + 1 } else { length - rank };
            for rank in 0..length {
                rim.sides.push(if length == 1 { letter.into() } else { format!("{letter}{}", number(rank)) });
                rim.corners.push(match rank.checked_sub(1).map(|before| number(before).min(number(rank))) {
                    Some(lower) => format!("{letter}{lower}-{letter}{}", lower + 1),
                    None => corner.into(),
                });
                rim.points.push(point);
                point += step;
            }
        }
        rim
    }
}

#[cfg(test)]
mod tests {
    use crate::model::Shape;

    #[test]
    fn a_block_names_its_sides_from_the_west_and_the_north() {
        let shape = Shape::Block { width: 3, height: 2 };
        assert_eq!(shape.side_names().join(" "), "N1 N2 N3 E1 E2 S3 S2 S1 W2 W1");
        let corners: Vec<&str> = shape.corners().map(|corner| shape.corner_name(corner)).collect();
        assert_eq!(corners.join(" "), "NW N1-N2 N2-N3 NE E1-E2 SE S2-S3 S1-S2 SW W1-W2");
        assert_eq!(Shape::Block { width: 1, height: 2 }.side_names().join(" "), "N E1 E2 S W2 W1");
        assert_eq!(Shape::DOUBLE.corner_named("S1-S2"), Shape::DOUBLE.corner_named("SM"));
    }

    #[test]
    fn a_mirror_takes_each_half_side_where_it_takes_its_middle() {
        for shape in Shape::all() {
            let middle = |half: crate::model::HalfSide| shape.side_point(half.side(), half.along());
            for half in shape.half_sides() {
                assert_eq!(middle(shape.mirrored(half)), shape.mirror() * middle(half), "{shape:?}");
            }
        }
    }
}
