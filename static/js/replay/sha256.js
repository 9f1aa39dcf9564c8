// SHA-256. Browsers withhold `crypto.subtle` from plain http, which a home network uses.
/** @type {number[]} */
const primes = [];
for (let number = 2; primes.length < 64; number++) {
  if (primes.every((prime) => number % prime)) primes.push(number);
}
/** @param {number} root */
const fractionBits = (root) => Math.floor((root % 1) * 2 ** 32);
const START = primes.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUNDS = primes.map((prime) => fractionBits(Math.cbrt(prime)));
/** @type {(word: number, by: number) => number} */
const turn = (word, by) => (word >>> by) | (word << (32 - by));

/**
 * The digest as eight unsigned words.
 * @param {string} text
 */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  const message = new DataView(padded.buffer);
  message.setUint32(padded.length - 4, bytes.length * 8);

  let digest = START;
  for (let block = 0; block < padded.length; block += 64) {
    const mixed = compress(digest, schedule(message, block));
    digest = digest.map((word, at) => (word + mixed[at]) >>> 0);
  }
  return digest;
}

/** @param {string} text */
export function sha256Hex(text) {
  return sha256(text)
    .map((word) => word.toString(16).padStart(8, "0"))
    .join("");
}

/**
 * @param {DataView} message
 * @param {number} block
 */
function schedule(message, block) {
  const words = new Uint32Array(64);
  for (let at = 0; at < 16; at++) words[at] = message.getUint32(block + 4 * at);
  for (let at = 16; at < 64; at++) {
    const [far, near] = [words[at - 15], words[at - 2]];
    const fromFar = turn(far, 7) ^ turn(far, 18) ^ (far >>> 3);
    const fromNear = turn(near, 17) ^ turn(near, 19) ^ (near >>> 10);
    words[at] = words[at - 16] + fromFar + words[at - 7] + fromNear;
  }
  return words;
}

/**
 * @param {number[]} digest
 * @param {Uint32Array} words
 */
function compress(digest, words) {
  return ROUNDS.reduce(([a, b, c, d, e, f, g, h], constant, at) => {
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const one = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + choice + constant + words[at];
    const two = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + majority;
    return [(one + two) | 0, a, b, c, (d + one) | 0, e, f, g];
  }, digest);
}
