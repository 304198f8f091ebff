const CHUNK_BYTES = 1 << 16;

/** Gathers what a writer says into chunks. Each chunk is handed over for good. */
export class Output {
  readonly #emit: (chunk: Uint8Array) => void;
  readonly #buffer = new Uint8Array(CHUNK_BYTES);
  #used = 0;

  constructor(emit: (chunk: Uint8Array) => void) {
    this.#emit = emit;
  }

  /** One ASCII character, by its code. */
  byte(code: number): void {
    this.#buffer[this.#used++] = code;
    if (this.#used >= CHUNK_BYTES) this.flush();
  }

  /** Any text, as UTF-8. */
  text(text: string): void {
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code > 127) return this.bytes(new TextEncoder().encode(text.slice(at)));
      this.byte(code);
    }
  }

  line(text: string): void {
    this.text(`${text}\n`);
  }

  /** Bytes that the caller will not change afterwards. */
  bytes(bytes: Uint8Array): void {
    this.flush();
    this.#emit(bytes);
  }

  flush(): void {
    if (this.#used > 0) this.#emit(this.#buffer.slice(0, this.#used));
    this.#used = 0;
  }
}
