import { type Dirt, DIRTS } from '../../../engine/protocol/world-fixture.ts'
import type { Flaw } from '../flaw.ts'
import type { Take } from '../take.ts'

const WORDS: Record<Dirt, [what: string, fix: string]> = {
  escapes: ['has colour escapes', 'Strip escape sequences and control characters from text before you draw it.'],
  long: ['has a very long line', 'Cut text to a length before you measure it, draw it or make a key of it.'],
  cjk: ['has CJK', 'Allow for characters that are outside Latin-1, two cells wide, or two UTF-16 units long.'],
  empty: ['is empty', 'Handle text with nothing in it.'],
}

export function dirtFlaw(flaw: Flaw, dirt: Dirt): Flaw {
  const [what, fix] = WORDS[dirt]
  return { ...flaw, rule: 'dirty-data', message: `When the world's text ${what}: ${flaw.message}`, fix }
}

/** Plays the story with each kind of dirt. Call it last: a fault that clean text brings about too is not the dirt's. */
export async function playDirty(take: Take): Promise<void> {
  let hasText = take.counts({ rule: 'dirty-data' })
  for (const dirt of DIRTS) {
    if (!hasText) return
    hasText = false
    const route = { ...take.route, settings: { world: { dirt } } }
    await take.play(route, { onDirtied: () => (hasText = true), each: take.noteAll })
  }
}
