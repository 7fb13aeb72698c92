/** `owns` tells a promise of the claimant's own mods. One with no such test takes what nobody owns. */
type Claimant = {
  owns?(promise: Promise<unknown> | undefined): boolean
  take(error: unknown, promise?: Promise<unknown>): void
}

const claimants = new Set<Claimant>()

/** Asks to be told of errors that nothing handled. Returns what stops listening. */
export function claimStrays(claimant: Claimant): () => void {
  claimants.add(claimant)
  return () => void claimants.delete(claimant)
}

function offer(error: unknown, promise?: Promise<unknown>): void {
  const all = [...claimants]
  const claimant = all.find(({ owns }) => owns?.(promise)) ?? all.find(({ owns }) => !owns)
  claimant?.take(error, promise)
}

/** A mod's stray rejection, or a throw in one of its abort listeners, must not end the process. */
export function catchStrays(): void {
  process.on('unhandledRejection', offer)
  process.on('uncaughtException', error => offer(error))
}
