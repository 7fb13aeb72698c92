/** Who is told of an error that nothing handled. Each returns whether the error was one of its own mods'. */
const claimants = new Set<(error: unknown, promise?: Promise<unknown>) => boolean>()

/** Returns what stops listening. */
export function claimStrays(claim: (error: unknown, promise?: Promise<unknown>) => boolean): () => void {
  claimants.add(claim)
  return () => void claimants.delete(claim)
}

/** A mod's stray rejection, or a throw in one of its abort listeners, must not end the process. */
export function catchStrays(): void {
  const offer = (error: unknown, promise?: Promise<unknown>): void =>
    void [...claimants].some(claim => claim(error, promise))
  process.on('unhandledRejection', offer)
  process.on('uncaughtException', error => offer(error))
}
