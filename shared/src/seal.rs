//! A CRC-32 at the end of some bytes, which shows whether they have been cut short or damaged.

const CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

pub fn add(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(CRC.checksum(&bytes).to_le_bytes());
    bytes
}

/// The bytes before it, if they are whole.
pub fn open(bytes: &[u8]) -> Option<&[u8]> {
    let (body, &crc) = bytes.split_last_chunk()?;
    (CRC.checksum(body) == u32::from_le_bytes(crc)).then_some(body)
}
