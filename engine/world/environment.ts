/** The variables that `$.env` and the imitated programs see. None is the machine's own. */
export class Environment {
  readonly #given: Map<string, string>
  /** What mods have set, or with undefined unset. A granted process gets these too. */
  readonly changed = new Map<string, string | undefined>()

  constructor(given: Record<string, string>) {
    this.#given = new Map(Object.entries(given))
  }

  get(name: string): string | undefined {
    return this.changed.has(name) ? this.changed.get(name) : this.#given.get(name)
  }

  set(name: string, value: string | undefined): void {
    this.changed.set(name, value)
  }

  layOver(given: Record<string, string> = {}): void {
    for (const [name, value] of Object.entries(given)) {
      this.#given.set(name, value)
      this.changed.delete(name)
    }
  }
}
