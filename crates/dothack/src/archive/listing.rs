//! Lists the members by their headers and trailers, without the executable and without inflating.

use levelwright_vfs::{Blob, Member, Result, limits};

use super::{SECTOR, gzip};

const BLOCK: u64 = 256 * SECTOR;

/// Each member, and where it starts.
pub(super) fn list(file: &Blob) -> Result<Vec<(u64, Member)>> {
    let mut members: Vec<(u64, Member)> = Vec::new();
    // Where the last member is known to reach, once it has had to be inflated.
    let mut stream_end = None;
    for (offset, name) in headers(file)?
        .into_iter()
        .chain([(file.len(), String::new())])
    {
        if let Some((start, previous)) = members.last_mut() {
            match (stream_end, trailer_size(file, *start, offset)?) {
                (None, Some(size)) => previous.size = size,
                // No trailer comes before this header, so it may be a chance one inside a stream.
                (None, None) => {
                    let inflated = gzip::inflate(&file.slice(*start, file.len() - *start)?).ok();
                    previous.size = inflated
                        .as_ref()
                        .map_or(offset - *start, |(bytes, _)| bytes.len() as u64);
                    stream_end = inflated.map(|(_, stored)| *start + stored);
                }
                (Some(_), _) => {}
            }
        }
        if offset < file.len() && stream_end.is_none_or(|end| end <= offset) {
            members.push((offset, Member::file(name, 0)));
            stream_end = None;
        }
    }
    Ok(members)
}

/// Every sector that starts like a member. The same bytes occur elsewhere by chance, unaligned.
fn headers(file: &Blob) -> Result<Vec<(u64, String)>> {
    let mut found = Vec::new();
    let mut buffer = vec![0; BLOCK.min(file.len()) as usize];
    for start in (0..file.len()).step_by(BLOCK as usize) {
        let block = &mut buffer[..BLOCK.min(file.len() - start) as usize];
        file.read_into(start, block)?;
        let sectors = (start..)
            .step_by(SECTOR as usize)
            .zip(block.chunks(SECTOR as usize));
        found.extend(
            sectors.filter_map(|(offset, sector)| Some((offset, gzip::member_name(sector)?))),
        );
        limits::check("the number of members", found.len() as u64, limits::MEMBERS)?;
    }
    Ok(found)
}

/// The inflated size, if the bytes from `start` end in a trailer and zero padding at `end`.
fn trailer_size(file: &Blob, start: u64, end: u64) -> Result<Option<u64>> {
    let mut data_end = end;
    while data_end > start {
        let len = SECTOR.min(data_end - start);
        let last = file
            .read(data_end - len, len)?
            .iter()
            .rposition(|&byte| byte != 0);
        data_end -= len - last.map_or(0, |last| last as u64 + 1);
        if last.is_some() {
            break;
        }
    }
    let len = 4.min(data_end - start);
    let size = gzip::inflated_size(&file.read(data_end - len, len)?, data_end - start);
    Ok(size
        .filter(|&(size, zeros)| size <= gzip::MAX_INFLATED && data_end + zeros <= end)
        .map(|(size, _)| size))
}
