/** A fixed shuffle for each seed (a Lehmer generator), so that an order which fails can be run again. */
export function shuffled<Item>(items: Item[], seed: number): Item[] {
  let state = seed + 1
  const keyed = items.map(item => ({ item, key: (state = (state * 48_271) % 2_147_483_647) }))
  return keyed.toSorted((a, b) => a.key - b.key).map(({ item }) => item)
}

/** Works through the items with each lane taking the next as it comes free, and reports in the items' order. */
export async function inLanes<Item, Lane, Result>(
  items: Item[],
  lanes: Lane[],
  work: (item: Item, lane: Lane) => Promise<Result>,
  report: (result: Result) => void,
): Promise<void> {
  const finished = new Map<number, Result>()
  let taken = 0
  let reported = 0
  const outcomes = await Promise.allSettled(
    lanes.map(async lane => {
      while (taken < items.length) {
        const index = taken++
        try {
          finished.set(index, await work(items[index] as Item, lane))
        } catch (error) {
          taken = items.length
          throw error
        }
        for (; finished.has(reported); finished.delete(reported++)) report(finished.get(reported) as Result)
      }
    }),
  )
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason
}
