//! Drawing something and reading its pixels back.

use onecave_art::{Pen, Picture, png};
use onecave_game::Day;

pub type Rgb = [u8; 3];

pub fn day(offset: i64) -> Day {
    Day::from_ymd(2027, 1, 2).unwrap().plus(offset).unwrap()
}

pub struct Pixels {
    pub size: (u32, u32),
    pub all: Vec<Rgb>,
}

struct Sketch<'a>((u32, u32), &'a dyn Fn(&mut Pen));

impl Picture for Sketch<'_> {
    fn size(&self) -> (u32, u32) {
        self.0
    }

    fn draw(&self, pen: &mut Pen) {
        self.1(pen);
    }
}

impl Pixels {
    pub fn read(file: &[u8]) -> Self {
        let mut reader = ::png::Decoder::new(std::io::Cursor::new(file))
            .read_info()
            .unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        Self {
            size: (frame.width, frame.height),
            all: bytes.as_chunks().0.to_vec(),
        }
    }

    pub fn of(picture: &dyn Picture) -> Self {
        Self::read(&png(picture))
    }

    /// What `draw` leaves on black.
    pub fn drawn(width: u32, height: u32, draw: impl Fn(&mut Pen)) -> Self {
        Self::of(&Sketch((width, height), &draw))
    }

    pub fn at(&self, x: u32, y: u32) -> Rgb {
        self.all[(y * self.size.0 + x) as usize]
    }

    pub fn count(&self, colour: onecave_art::Colour) -> usize {
        self.all
            .iter()
            .filter(|pixel| pixel[..] == colour.rgba()[..3])
            .count()
    }

    /// The most by which any channel of any pixel differs.
    pub fn difference(&self, other: &Self) -> u8 {
        assert_eq!(self.size, other.size);
        let pairs = self.all.as_flattened().iter().zip(other.all.as_flattened());
        pairs.map(|(a, b)| a.abs_diff(*b)).max().unwrap()
    }
}
