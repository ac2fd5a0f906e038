//! The paintings of a PDF, which are written a few at a time.
//!
//! krilla keeps every picture until the document is finished, and then copies it twice. So it is given a tiny
//! stand-in for each painting, and the update at the end of the file writes those objects again with the real pixels.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use rayon::prelude::*;
use resvg::usvg::ImageKind;

use super::update::{Update, unreadable};
use crate::diag::{Diagnostic, Error};
use crate::model::PictureFormat;
use crate::paint::{Art, Detail, PlacedPicture, Role};
use crate::picture;

/// A stand-in's number is written in its width and height, as two digits in this base.
const BASE: usize = 256;
/// Every other picture has 8 bits.
const STAND_IN_BITS: usize = 16;
const PNG_SIGNATURE_BYTES: usize = 8;
/// How many paintings each thread makes before they are written.
const GROUP: usize = 4;

pub(super) struct Paintings<'a> {
    placed: Vec<&'a PlacedPicture>,
    /// Indexes into `placed`.
    by_name: HashMap<&'a str, usize>,
    detail: Detail,
}

impl<'a> Paintings<'a> {
    pub fn of(arts: &'a [Art], detail: Detail) -> Self {
        let pictures = arts.iter().flat_map(|art| &art.pictures);
        let paintings: BTreeMap<&String, &PlacedPicture> = pictures
            .filter(|(_, placed)| placed.role == Role::Painting && placed.picture.format == PictureFormat::Raster)
            .collect();
        let by_name = paintings.keys().map(|name| name.as_str()).zip(0..).collect();
        Self { placed: paintings.into_values().collect(), by_name, detail }
    }

    /// What krilla is to draw: a stand-in for a painting, and any other picture itself.
    pub fn image(&self, name: &str, placed: &PlacedPicture) -> Result<ImageKind, Diagnostic> {
        match self.by_name.get(name).and_then(|&index| stand_in(index).ok()) {
            Some(png) => Ok(ImageKind::PNG(Arc::new(png))),
            None => picture::image(&placed.picture, placed.need(self.detail)),
        }
    }

    /// The stand-ins among a PDF's objects: the number of each, and its painting.
    pub fn find(&self, objects: &[(usize, &str)]) -> Result<Vec<(usize, &'a PlacedPicture)>, Error> {
        let mut found = Vec::new();
        for &(object, dictionary) in objects {
            if let Some(index) = stand_in_index(dictionary) {
                found.push((object, *self.placed.get(index).ok_or_else(|| unreadable("list of pictures"))?));
            }
        }
        if found.len() < self.placed.len() { Err(unreadable("list of pictures")) } else { Ok(found) }
    }

    /// `on_painting` is called as each is finished.
    pub fn write(
        &self,
        found: &[(usize, &PlacedPicture)],
        update: &mut Update<'_>,
        on_painting: &(dyn Fn() + Sync),
    ) -> Result<(), Error> {
        for group in found.chunks(GROUP * rayon::current_num_threads()) {
            let png = |(_, placed): &(usize, &PlacedPicture)| picture::png(&placed.picture, placed.need(self.detail));
            let pngs: Vec<_> = group.par_iter().map(png).inspect(|_| on_painting()).collect();
            for (&(object, _), png) in group.iter().zip(pngs) {
                update.replace(object, &image_object(&png?).ok_or_else(|| unreadable("picture"))?)?;
            }
        }
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.placed.len()
    }
}

fn stand_in(index: usize) -> Result<Vec<u8>, png::EncodingError> {
    let (width, height, mut bytes) = (1 + index % BASE, 1 + index / BASE, Vec::new());
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_depth(png::BitDepth::Sixteen);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&vec![u8::MAX; width * height * STAND_IN_BITS / 8])?;
    writer.finish()?;
    Ok(bytes)
}

fn stand_in_index(dictionary: &str) -> Option<usize> {
    let number = |key: &str| {
        let digits = dictionary.split_once(key)?.1.trim_start().split(|letter: char| !letter.is_ascii_digit()).next();
        digits?.parse::<usize>().ok()
    };
    // The title is a designer's text, and stands in round brackets.
    if dictionary.contains('(') || number("/BitsPerComponent")? != STAND_IN_BITS {
        return None;
    }
    Some(number("/Width")?.checked_sub(1)? + BASE * number("/Height")?.checked_sub(1)?)
}

/// An RGB PNG as a PDF's picture. A PDF takes the compressed rows as they are.
fn image_object(png: &[u8]) -> Option<Vec<u8>> {
    let (width, height) = png::Decoder::new(std::io::Cursor::new(png)).read_header_info().ok()?.size();
    let (mut rows, mut chunks) = (Vec::new(), png.get(PNG_SIGNATURE_BYTES..)?);
    while let Some((&length, rest)) = chunks.split_first_chunk() {
        let (kind, rest) = rest.split_first_chunk()?;
        let (data, rest) = rest.split_at_checked(u32::from_be_bytes(length) as usize)?;
        if kind == b"IDAT" {
            rows.extend_from_slice(data);
        }
        let (_checksum, rest) = rest.split_first_chunk::<4>()?;
        chunks = rest;
    }
    let dictionary = format!(
        "<</Type/XObject/Subtype/Image/Width {width}/Height {height}/ColorSpace/DeviceRGB/BitsPerComponent 8\
         /Filter/FlateDecode/DecodeParms<</Predictor 15/Colors 3/Columns {width}>>/Length {}>>\nstream\n",
        rows.len()
    );
    Some([dictionary.as_bytes(), &rows, b"\nendstream"].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stand_in_tells_its_number() {
        for index in [0, 1, BASE - 1, BASE, 5000] {
            let mut decoder = png::Decoder::new(std::io::Cursor::new(stand_in(index).unwrap()));
            let (width, height) = decoder.read_header_info().unwrap().size();
            let dictionary = format!("<</Width {width}/Height {height}/BitsPerComponent 16");
            assert_eq!(stand_in_index(&dictionary), Some(index));
            assert_eq!(stand_in_index(&dictionary.replace("Component 16", "Component 8")), None);
            assert_eq!(stand_in_index(&format!("<</Title({dictionary})")), None);
        }
    }
}
