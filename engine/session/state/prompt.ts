/** One surface's prompt box. */
export class Prompt {
  #text = ''

  get text(): string {
    return this.#text
  }

  get isEmpty(): boolean {
    return this.#text === ''
  }

  write(text: string): void {
    this.#text = text
  }

  append(text: string): void {
    this.#text += text
  }
}
