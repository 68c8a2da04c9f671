//! Writes a zip archive, without compression.

/// The zip version that is needed, the flag for names in UTF-8, no method, and 1 January 1980.
const FORM: [u8; 10] = [20, 0, 0, 8, 0, 0, 0, 0, 0x21, 0];

/// The limits of the page keep every count and size within its field.
pub fn zip(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let (mut archive, mut directory) = (Vec::new(), Vec::new());
    for (name, bytes) in files {
        let name = inside(name);
        let header = [
            &FORM[..],
            &crc32(bytes).to_le_bytes(),
            &long(bytes.len()),
            &long(bytes.len()),
            &long(name.len())[..2],
            &[0; 2],
        ]
        .concat();
        let (start, name) = (long(archive.len()), name.as_bytes());
        directory.extend([b"PK\x01\x02\x14\0", &header[..], &[0; 10], &start, name].concat());
        archive.extend([b"PK\x03\x04", &header[..], name, bytes].concat());
    }
    let (count, size, start) = (long(files.len()), long(directory.len()), long(archive.len()));
    let end = [b"PK\x05\x06\0\0\0\0", &count[..2], &count[..2], &size, &start, &[0; 2]].concat();
    [archive, directory, end].concat()
}

/// A name from a link could lead out of the folder that the archive is unpacked in.
fn inside(name: &str) -> String {
    let parts = name.split(['/', '\\', ':']).filter(|part| !matches!(*part, "" | "." | ".."));
    parts.collect::<Vec<_>>().join("/")
}

fn long(number: usize) -> [u8; 4] {
    (number as u32).to_le_bytes()
}

fn crc32(bytes: &[u8]) -> u32 {
    let shift = |crc: u32, _| (crc >> 1) ^ (0xEDB8_8320 * (crc & 1));
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_checksum_is_the_standard_one() {
        assert_eq!(crc32(b"123456789"), 0xCBF4_3926);
    }

    #[test]
    fn no_name_leaves_the_archive() {
        assert_eq!(inside("/../a/./..\\b.tf"), "a/b.tf");
    }
}
