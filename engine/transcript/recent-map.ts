/** A map that forgets its oldest keys, so that its size is bounded. It always holds the newest `size` of them. */
export class RecentMap<Value> {
  #newer = new Map<string, Value>()
  #older = new Map<string, Value>()
  readonly #size: number

  constructor(size: number) {
    this.#size = size
  }

  get(key: string): Value | undefined {
    return this.#newer.get(key) ?? this.#older.get(key)
  }

  set(key: string, value: Value): void {
    if (this.#newer.size >= this.#size) [this.#older, this.#newer] = [this.#newer, new Map()]
    this.#newer.set(key, value)
  }
}
