// The values of the `claude-code` module: plain functions over `$.state`.

type Address = { plugin: string; key: string; id?: string }
type Atom = { ref: Address; initial: unknown; shape?: string }
type Derived = { sources: readonly Source[]; compute(...values: unknown[]): unknown }
type Source = Atom | Derived | Address
type Read = { value: unknown; version: number }
type Dollar = {
  state: {
    get(ref: Address): Promise<Read>
    set(ref: Address, value: unknown, options: object): Promise<{ isSet: boolean }>
  }
}

/** A write can only miss when another landed, so this many misses mean a hook that refuses every one. */
const MAX_UPDATE_TRIES = 10_000

const computed = new WeakMap<Derived, { versions: string; value: unknown }>()

function frozenCopy<Value>(value: Value): Value {
  if (Array.isArray(value)) return Object.freeze(value.map(frozenCopy)) as Value
  if (value === null || typeof value !== 'object' || Object.getPrototypeOf(value) !== Object.prototype) return value
  return Object.freeze(Object.fromEntries(Object.entries(value).map(([key, one]) => [key, frozenCopy(one)]))) as Value
}

export const atom = (ref: Address, initial: unknown, options?: { shape?: string }): Atom =>
  frozenCopy({ ref, initial, ...(options?.shape !== undefined && { shape: options.shape }) })

export const derive = (sources: readonly Source[], compute: Derived['compute']): Derived =>
  Object.freeze({ sources: Object.freeze([...sources]), compute })

export const memberOf = (family: Atom | Address, { requestId: id }: { requestId: string }): Atom | Address =>
  Object.freeze('ref' in family ? { ...family, ref: Object.freeze({ ...family.ref, id }) } : { ...family, id })

async function readStored($: Dollar, source: Atom | Address): Promise<Read> {
  if (!('ref' in source)) return $.state.get(source)
  const { value, version } = await $.state.get(source.ref)
  const tagged = value as { shape?: string; value?: unknown } | undefined
  const held = source.shape === undefined ? value : tagged?.shape === source.shape ? tagged.value : undefined
  return { value: held === undefined ? source.initial : held, version }
}

async function readVersioned($: Dollar, source: Source): Promise<{ value: unknown; version: number | string }> {
  if (!('compute' in source)) return readStored($, source)
  const reads = await Promise.all(source.sources.map(one => readVersioned($, one)))
  const versions = reads.map(({ version }) => version).join()
  let known = computed.get(source)
  if (known?.versions !== versions) {
    known = { versions, value: source.compute(...reads.map(({ value }) => value)) }
    computed.set(source, known)
  }
  return { value: known.value, version: versions }
}

export const read = async ($: Dollar, source: Source): Promise<unknown> => (await readVersioned($, source)).value

export async function update(
  $: Dollar,
  target: Atom | Address,
  change: (value: unknown) => unknown,
  options?: { lasts?: string },
): Promise<unknown> {
  const { ref, shape } = 'ref' in target ? target : { ref: target, shape: undefined }
  for (let tries = 0; tries < MAX_UPDATE_TRIES; tries++) {
    const held = await readStored($, target)
    const value = change(held.value)
    const stored = shape === undefined ? value : { shape, value }
    if ((await $.state.set(ref, stored, { ...options, ifVersion: held.version })).isSet) return value
  }
  throw new Error(`update: every write of ${ref.plugin}.${ref.key} was beaten by another`)
}
