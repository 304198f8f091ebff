const TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let remainder = byte;
  for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? 0xedb88320 : 0);
  return remainder;
});

/** The CRC-32 of gzip and PNG. To go on from earlier bytes, pass their checksum as `previous`. */
export function crc32(bytes: Uint8Array, previous = 0): number {
  let state = ~previous;
  for (let at = 0; at < bytes.length; at++) state = TABLE[(state ^ bytes[at]) & 255] ^ (state >>> 8);
  return ~state >>> 0;
}
