import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { loadMod } from '../../engine/loader/load-mod.ts'
import type { LoadedMod } from '../../engine/loader/loaded-mod.ts'
import type { LogEntry } from '../../engine/protocol/log.ts'
import { type LoadedStory, SAMPLE_TRANSCRIPT } from '../../engine/protocol/story.ts'
import { loadStories } from '../../engine/stories/load-stories.ts'
import type { Headless } from '../headless/open-headless.ts'
import { type Take, takesOf } from '../snapshots/plan.ts'
import type { CheckResult, Mismatch } from './check.ts'
import type { ClaudeBuild } from './claude/claude-build.ts'
import { copyMods, writeEnds } from './sessions/copies.ts'
import { differences } from './sessions/observation.ts'
import { type Difference, openWorld, perform } from './sessions/perform.ts'
import { addedCalls, writeScript } from './sessions/write-script.ts'

export type SessionsOptions = {
  headless: Headless
  story?: string
  onLog(entry: LogEntry): void
  onProgress(done: number, total: number): void
}

/** A difference counts once two real runs have ended in it. */
const MAX_RUNS = 3
const RACE_LENGTH = 120
const READS_REAL_TIME = /\bDate\b|\bTemporal\b|\bperformance\.now\b/
/** Odd enough to change every part of a date. */
const OTHER_TIME_MS = 400 * 86_400_000 + 5 * 3_600_000 + 7 * 60_000 + 11_000
const PHONE_NOTE = 'mobile is not played: a phone can join only a session that is signed in'

/** The story as both engines play it. Only modstage can replay a transcript, add dirt, or choose a seat or a device. */
function playable({ transcript, world, device, ...story }: LoadedStory, others: LoadedMod[]): LoadedStory {
  return {
    ...story,
    with: others.map(({ root }) => root),
    world: { ...world, dirt: undefined, ...(transcript === SAMPLE_TRANSCRIPT && { project: 'sample' }) },
    device: { hyperlinks: device?.hyperlinks },
    seat: undefined,
    dockColumns: undefined,
  }
}

async function compareTake(
  build: ClaudeBuild,
  given: Take,
  { headless, onLog }: SessionsOptions,
): Promise<CheckResult> {
  const copies = await copyMods(build, given.mod, given.story.with, given.story.options)
  const [mod = given.mod, ...others] = copies.mods
  const story = playable(given.story, others)
  const take = { ...given, mod, story }
  const socket = join(build.makeFolder(), 'relay')
  const world = openWorld(take, copies)
  const ends = writeEnds(build, copies, { socket, cwd: world.cwd, nouns: addedCalls(copies.mods) })
  const listener = await loadMod(ends.listener)
  const script = await writeScript(headless, take, listener, onLog)
  const labelOf = ({ cue }: Difference): string => script.cues[cue]?.label ?? ''

  /** `Date` is the story's clock in modstage, and the real one in Claude Code. */
  async function followsDate({ cue, mismatches }: Difference): Promise<boolean> {
    if (!mod.modules.some(({ code }) => READS_REAL_TIME.test(code))) return false
    const now = new Date(world.clock.now() + OTHER_TIME_MS).toISOString()
    const later = await writeScript(
      headless,
      { ...take, story: { ...story, world: { ...story.world, now } } },
      listener,
      () => {},
    )
    const [first, second] = [script.cues[cue], later.cues[cue]]
    const changed = first && second ? differences(second.expected, first.expected) : []
    return mismatches.every(({ subject }) => changed.some(other => other.subject === subject))
  }

  function raceNote(race: Difference): string {
    const { subject = '', real = [], ours = [] } = race.mismatches[0] ?? {}
    const had = (real[0] ?? `no ${ours[0]}`).slice(0, RACE_LENGTH)
    return `a race at ${labelOf(race)}, in ${subject}: one real run had ${had}, and the next did not`
  }

  let races: Difference[] = []
  const result = (compared: number, mismatches: Mismatch[] = [], ...notes: string[]): CheckResult => ({
    compared,
    mismatches,
    notes: [...script.notes, ...races.map(raceNote), ...notes],
  })
  while (races.length < MAX_RUNS && script.cues.length > 0) {
    const found = await perform(build, { ...take, ...copies, ...ends, script, socket })
    if (!found) return result(script.cues.length)
    if (await followsDate(found)) {
      return result(
        found.cue,
        [],
        `not compared from ${labelOf(found)}: it shows Date, which is the real time in Claude Code`,
      )
    }
    if (races.some(earlier => isDeepStrictEqual(earlier, found))) {
      races = races.filter(earlier => !isDeepStrictEqual(earlier, found))
      const { subject = '', real = [], ours = [] } = found.mismatches[0] ?? {}
      return result(found.cue + 1, [
        { subject: [story.name, take.surface, labelOf(found), subject].join(' > '), real, ours },
      ])
    }
    races.push(found)
  }
  return result(Math.max(0, ...races.map(({ cue }) => cue)))
}

/** Plays each story with the mod itself in the real engine, and compares every step's trees and events. */
export async function compareSessions(
  build: ClaudeBuild,
  mod: LoadedMod,
  options: SessionsOptions,
): Promise<CheckResult> {
  const { host, measure } = options.headless
  const stories = (await loadStories({ host, mod, measure })).filter(({ name }) => name.includes(options.story ?? ''))
  const all: Required<CheckResult> = { compared: 0, mismatches: [], notes: [] }
  for (const [index, story] of stories.entries()) {
    options.onProgress(index, stories.length)
    const takes = takesOf(mod, { ...story, themes: story.themes?.slice(0, 1) }).filter(
      ({ surface }) => surface !== 'mobile',
    )
    const surfacesByNote = new Map<string, string[]>()
    if (story.test) all.notes.push(`${story.name}: not played: it starts from a test's set-up`)
    else if (story.transcript !== undefined)
      all.notes.push(`${story.name}: played without its transcript, which needs a model`)
    if (story.world?.dirt) all.notes.push(`${story.name}: played without its dirt`)
    for (const take of story.test ? [] : takes) {
      const { compared, mismatches, notes = [] } = await compareTake(build, take, options)
      all.compared += compared
      all.mismatches.push(...mismatches)
      for (const note of new Set(notes)) surfacesByNote.set(note, [...(surfacesByNote.get(note) ?? []), take.surface])
    }
    for (const [note, surfaces] of surfacesByNote) all.notes.push(`${story.name} > ${surfaces.join(', ')}: ${note}`)
  }
  if (stories.some(({ surfaces }) => surfaces?.includes('mobile') ?? true)) all.notes.push(PHONE_NOTE)
  return all
}
