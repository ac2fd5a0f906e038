// Files as the protocol has them, and as a browser does.

/** A whole number of Base64's groups, and little enough to decode without a pause that shows. */
const LETTERS_AT_A_TIME = 1 << 20;

export function toBase64(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([file]));
  });
}

export async function fromBase64(base64: string): Promise<Blob> {
  const parts = [];
  for (let start = 0; start < base64.length; start += LETTERS_AT_A_TIME) {
    if (start > 0) await new Promise((resume) => setTimeout(resume));
    const letters = atob(base64.slice(start, start + LETTERS_AT_A_TIME));
    const bytes = new Uint8Array(letters.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
    parts.push(new Blob([bytes]));
  }
  return new Blob(parts);
}
