//! Hashes that name things across runs. Unlike the standard one, they are the same everywhere and in every release.

/// FNV-1a.
pub(crate) fn checksum(bytes: &[u8]) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for &byte in bytes {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    hash
}

/// A hash for megabytes: it takes eight bytes to a step, each mixed in by a folded multiplication.
pub(crate) fn bulk_checksum(bytes: &[u8]) -> u64 {
    let (words, rest) = bytes.as_chunks();
    let mut hash = checksum(rest);
    for &word in words {
        let product = u128::from(hash ^ u64::from_le_bytes(word)) * 0x9e37_79b9_7f4a_7c15;
        hash = product as u64 ^ (product >> 64) as u64;
    }
    hash
}
