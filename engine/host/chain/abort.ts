/** An AbortController whose signal is only built when a hook asks for it: most never do, and Node's is slow to make. */
export class Abort {
  isAborted = false
  #controller: AbortController | undefined
  #listeners: Set<() => void> | undefined

  get signal(): AbortSignal {
    this.#controller ??= new AbortController()
    if (this.isAborted) this.#controller.abort()
    return this.#controller.signal
  }

  /** Returns what stops listening. */
  onAbort(listener: () => void): () => void {
    if (this.isAborted) listener()
    else (this.#listeners ??= new Set()).add(listener)
    return () => void this.#listeners?.delete(listener)
  }

  abort(): void {
    if (this.isAborted) return
    this.isAborted = true
    this.#controller?.abort()
    for (const listener of this.#listeners ?? []) listener()
  }
}
