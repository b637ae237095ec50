//! A GameCube disc's file table: 12-byte rows in depth-first order, then the names.

use binrw::BinRead;
use levelwright_base::binary::Reader;
use levelwright_vfs::{Error, Result, limits, names, path};

#[derive(BinRead)]
struct StoredRow {
    is_folder: u8,
    #[br(parse_with = binrw::helpers::read_u24)]
    name_at: u32,
    offset: u32,
    /// For a folder, the index of the first row after it.
    len: u32,
}

/// A file with its offset and size, or a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Row {
    pub path: String,
    pub extent: Option<(u64, u64)>,
}

/// Every row but the root's.
pub(super) fn read(table: &[u8]) -> Result<Vec<Row>> {
    let mut table = Reader::big(table).named("the disc's file table");
    let count = table.get::<StoredRow>(0)?.len;
    limits::check("the number of members", count.into(), limits::MEMBERS)?;
    let rows: Vec<StoredRow> = table.list(count)?;
    let stored_names = table.named("a name in the disc's file table");
    let mut read = Vec::new();
    // The folders around the current row, each with the index of the first row after it.
    let mut open: Vec<(String, usize)> = Vec::new();
    for (index, row) in rows.iter().enumerate().skip(1) {
        while open.pop_if(|(_, end)| *end <= index).is_some() {}
        let mut name = stored_names.at(row.name_at as usize);
        let name = names::decode(name.c_string(limits::PATH_BYTES as usize)?);
        if name.is_empty() {
            return Err(Error::malformed(format!(
                "row {index} of the disc's file table has no name"
            )));
        }
        let path = path::join(open.last().map_or("", |(folder, _)| folder), &name);
        limits::check(
            "the length of a member's path",
            path.len() as u64,
            limits::PATH_BYTES,
        )?;
        let is_folder = row.is_folder != 0;
        if is_folder {
            open.push((path.clone(), row.len as usize));
        }
        read.push(Row {
            path,
            extent: (!is_folder).then_some((row.offset.into(), row.len.into())),
        });
    }
    Ok(read)
}

/// The table for `rows`, in which each folder comes just before its contents.
pub(super) fn write(rows: &[Row]) -> Result<Vec<u8>> {
    const FOLDER: u32 = 1 << 24;
    limits::check("the number of members", rows.len() as u64, limits::MEMBERS)?;
    let mut table = vec![[FOLDER, 0, 1]];
    let mut stored_names = Vec::new();
    let mut open = vec![0];
    for row in rows {
        open.truncate(path::names(&row.path).count());
        let (index, name) = (table.len(), stored_names.len() as u32);
        stored_names.extend(names::encode(path::name(&row.path))?);
        stored_names.push(0);
        limits::check(
            "the size of the disc's names",
            stored_names.len() as u64,
            FOLDER.into(),
        )?;
        match row.extent {
            Some((offset, len)) => table.push([
                name,
                limits::fit32("a file's offset on the disc", offset)?,
                limits::fit32("a file's size", len)?,
            ]),
            None => {
                table.push([FOLDER | name, open.last().copied().unwrap_or(0) as u32, 0]);
                open.push(index);
            }
        }
        open.iter()
            .for_each(|folder| table[*folder][2] = index as u32 + 1);
    }
    Ok(table
        .into_iter()
        .flatten()
        .flat_map(u32::to_be_bytes)
        .chain(stored_names)
        .collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[ignore = "needs LEVELWRIGHT_TEST_DATA"]
    fn a_real_file_table_is_read_and_written_back_exactly() {
        let data = std::env::var("LEVELWRIGHT_TEST_DATA").unwrap();
        let table = std::fs::read(format!("{data}/gamecube/disc/fst.bin")).unwrap();
        let rows = read(&table).unwrap();
        assert_eq!(rows.len() + 1, 1704);
        assert_eq!(rows.iter().filter(|row| row.extent.is_some()).count(), 1248);
        let icons = rows
            .iter()
            .find(|row| row.path == "user/Matoba/resulttex/us/arc.szs")
            .unwrap();
        assert_eq!(icons.extent, Some((182_641_432, 198_592)));
        assert!(write(&rows).unwrap() == table);
    }
}
