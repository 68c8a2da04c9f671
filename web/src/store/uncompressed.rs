//! The zlib format without compression, for a draft that is due before the compressor has loaded.

const HEADER: [u8; 2] = [0x78, 0x01];
const LAST_BLOCK: [u8; 5] = [1, 0, 0, 0xFF, 0xFF];

pub(super) fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut stream = HEADER.to_vec();
    for block in bytes.chunks(u16::MAX.into()) {
        let length = block.len() as u16;
        stream.push(0);
        stream.extend_from_slice(&length.to_le_bytes());
        stream.extend_from_slice(&(!length).to_le_bytes());
        stream.extend_from_slice(block);
    }
    stream.extend_from_slice(&LAST_BLOCK);
    stream.extend_from_slice(&adler32(bytes).to_be_bytes());
    stream
}

fn adler32(bytes: &[u8]) -> u32 {
    const MODULUS: u32 = 65_521;
    let (mut low, mut high) = (1, 0);
    for &byte in bytes {
        low = (low + u32::from(byte)) % MODULUS;
        high = (high + low) % MODULUS;
    }
    high << 16 | low
}

#[cfg(test)]
mod tests {
    use miniz_oxide::inflate::decompress_to_vec_zlib;

    #[test]
    fn any_number_of_blocks_is_read_back() {
        for length in [0, 1, 65_535, 65_536, 200_000] {
            let bytes: Vec<u8> = (0..length).map(|index| (index % 251) as u8).collect();
            assert_eq!(decompress_to_vec_zlib(&super::zlib(&bytes)).unwrap(), bytes);
        }
    }
}
