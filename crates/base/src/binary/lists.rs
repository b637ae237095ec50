//! Lists whose length comes from the file, for `binrw`'s `parse_with`.
//!
//! Its own `count` believes the length of a list of bytes, leaves other lists with up to twice the
//! room that they need, and reads a vertex one number at a time.

use std::io::{self, Read, Seek, SeekFrom, Write};

use binrw::{BinRead, BinResult, Endian};
use bytemuck::Pod;

/// Reads `count` records, into just the room that they need.
pub fn list<'a, T, R>(count: u32) -> impl Fn(&mut R, Endian, T::Args<'a>) -> BinResult<Vec<T>>
where
    T: BinRead<Args<'a>: Clone>,
    R: Read + Seek,
{
    move |input, endian, args| {
        let believable = remaining(input)? / size_of::<T>().max(1) as u64;
        let mut records = Vec::with_capacity(believable.min(count.into()) as usize);
        for _ in 0..count {
            records.push(T::read_options(input, endian, args.clone())?);
        }
        records.shrink_to_fit();
        Ok(records)
    }
}

/// A number, or an array of them. A list of these is copied whole.
pub trait Numbers: Pod {
    /// The size of one number.
    const WIDTH: usize = size_of::<Self>();
}

impl Numbers for u8 {}
impl Numbers for i8 {}
impl Numbers for u16 {}
impl Numbers for i16 {}
impl Numbers for u32 {}
impl Numbers for i32 {}
impl Numbers for u64 {}
impl Numbers for f32 {}

impl<T: Numbers, const N: usize> Numbers for [T; N] {
    const WIDTH: usize = T::WIDTH;
}

/// [`list`] for bulk data, such as vertices and pixels.
pub fn numbers<T: Numbers, R: Read + Seek>(
    count: u32,
) -> impl Fn(&mut R, Endian, ()) -> BinResult<Vec<T>> {
    move |input, endian, ()| {
        if u64::from(count) * size_of::<T>() as u64 > remaining(input)? {
            return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
        }
        let mut values = bytemuck::zeroed_vec(count as usize);
        fill::<T>(bytemuck::cast_slice_mut(&mut values), input, endian)?;
        Ok(values)
    }
}

/// Reads an array of numbers, such as a matrix, in one piece.
pub fn array<T: Numbers, R: Read + Seek>(input: &mut R, endian: Endian, (): ()) -> BinResult<T> {
    let mut values = T::zeroed();
    fill::<T>(bytemuck::bytes_of_mut(&mut values), input, endian)?;
    Ok(values)
}

fn fill<T: Numbers>(bytes: &mut [u8], input: &mut impl Read, endian: Endian) -> io::Result<()> {
    input.read_exact(bytes)?;
    if endian != Endian::NATIVE {
        swap::<T>(bytes);
    }
    Ok(())
}

/// Writes what [`numbers`] reads, for `write_with`.
pub fn write_numbers<T: Numbers, W: Write + Seek>(
    values: &impl AsRef<[T]>,
    output: &mut W,
    endian: Endian,
    (): (),
) -> BinResult<()> {
    let bytes: &[u8] = bytemuck::cast_slice(values.as_ref());
    if endian == Endian::NATIVE {
        return Ok(output.write_all(bytes)?);
    }
    let mut swapped = bytes.to_vec();
    swap::<T>(&mut swapped);
    Ok(output.write_all(&swapped)?)
}

fn swap<T: Numbers>(bytes: &mut [u8]) {
    bytes.chunks_exact_mut(T::WIDTH).for_each(<[u8]>::reverse);
}

fn remaining(input: &mut impl Seek) -> io::Result<u64> {
    let here = input.stream_position()?;
    let end = input.seek(SeekFrom::End(0))?;
    input.seek(SeekFrom::Start(here))?;
    Ok(end.saturating_sub(here))
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    #[test]
    fn numbers_are_read_and_written_in_either_byte_order() {
        let stored = [0, 1, 0xFF, 0xFE];
        for (endian, point) in [(Endian::Big, [1, -2]), (Endian::Little, [256, -257])] {
            let points: Vec<[i16; 2]> = numbers(1)(&mut Cursor::new(stored), endian, ()).unwrap();
            assert_eq!(points, [point]);
            let read = array::<[i16; 2], _>(&mut Cursor::new(stored), endian, ());
            assert_eq!(read.unwrap(), point);
            let mut written = Cursor::new(Vec::new());
            write_numbers(&points, &mut written, endian, ()).unwrap();
            assert_eq!(written.into_inner(), stored);
        }
    }

    #[test]
    fn a_huge_count_on_short_input_is_an_error() {
        let input = || Cursor::new([0; 8]);
        let bulk = numbers::<[f32; 1024], _>(u32::MAX)(&mut input(), Endian::Big, ());
        let records = list::<[f32; 1024], _>(u32::MAX)(&mut input(), Endian::Big, ());
        assert!(bulk.unwrap_err().is_eof() && records.unwrap_err().is_eof());
    }
}
