/** 32 random hexadecimal digits. `crypto.randomUUID` is missing over plain http. */
export function randomHex() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
