import { Session } from 'node:inspector'

/**
 * V8 collects in full before it lists a prototype's objects. No other call does so at once without a flag, and
 * `vm.measureMemory` at times never returns, which the watchdog would blame on a mod.
 */
export function collectGarbage(): void {
  const inspector = new Session()
  inspector.connect()
  inspector.post('Runtime.evaluate', { expression: '({})' }, (_, { result }) =>
    inspector.post('Runtime.queryObjects', { prototypeObjectId: result.objectId as string }),
  )
  inspector.disconnect()
}

/**
 * Returns a function to call for each context that is closed. Only a full collection frees one, and left alone V8 lets
 * the heap grow fourfold between two.
 */
export function collectEvery(contexts: number): () => void {
  let closed = 0
  return () => void (++closed % contexts === 0 && setImmediate(collectGarbage))
}
