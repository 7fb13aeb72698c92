import { randomUUID } from 'node:crypto'
import type { RealCall } from '../../../engine/protocol/grants.ts'
import { Problem } from '../../../engine/protocol/problem.ts'
import { hideValues, sensitiveValues } from '../../../engine/protocol/sensitive-options.ts'
import { mergeWorlds, type WorldFixture } from '../../../engine/protocol/world-fixture.ts'
import { pathInMod } from '../../../engine/loader/resolve-import.ts'
import { realityOf } from '../../../engine/world/reality.ts'
import { Censor } from '../../record/censor.ts'
import { newTarget, refuseTest, saveStory, type Target } from '../../record/save-story.ts'
import { SideFiles } from '../../record/side-files.ts'
import type { Offer } from '../../wire/messages.ts'
import { isInJson, type Recorded, recordedName } from '../../wire/recorded.ts'
import type { OnShow } from './answer-request.ts'
import { userConfigOf } from './scene.ts'

/** The calls of the story on show that nothing answered. One is made only as it was shown to the person, and only once. */
export class Unanswered {
  readonly #calls = new Map<string, RealCall>()
  #offered: { id: string; story: string; call: RealCall } | undefined

  readonly note = (summary: string, call: RealCall): void =>
    void (this.#calls.has(summary) || this.#calls.set(summary, call))

  clear(): void {
    this.#calls.clear()
  }

  /** `summary` is as the page has it, with no sensitive option's value. */
  offer(summary: string, onShow: OnShow): Offer {
    const { mod, story, applied } = onShow
    const secrets = sensitiveValues(userConfigOf(mod), applied().story.options)
    const [, call] = [...this.#calls].find(([own]) => hideValues(own, secrets) === summary) ?? []
    if (!call) throw new Problem('This call cannot be made for real', { fix: 'Write a fixture for it.' })
    const file = pathInMod(mod.root, targetOf(onShow).file)
    this.#offered = { id: randomUUID(), story: story.name, call }
    return { id: this.#offered.id, details: hideValues(call.details, secrets), file }
  }

  /** Makes the call, and keeps its answer as a fixture. */
  async keep(id: string, onShow: OnShow): Promise<Recorded> {
    const { mod, story, applied, grants } = onShow
    const offered = this.#offered
    if (offered?.id !== id || offered.story !== story.name)
      throw new Problem('The story has changed since this call was shown', { fix: 'Look at it again.' })
    this.#offered = undefined
    const censor = new Censor(mod, applied().story, realityOf(grants))
    const saved = addFixture(censor.answers(await offered.call.perform()), onShow)
    return { ...saved, redacted: censor.report() }
  }
}

/** Merges fixtures into the world of the story on show. The page's settings and the person's steps are not saved. */
export function addFixture(added: WorldFixture, onShow: OnShow): Recorded {
  const { mod, story } = onShow
  const target = targetOf(onShow)
  const name = recordedName(story)
  const aside = new SideFiles(target.file, name)
  // What the story has goes first, and so stays where it is written.
  const world = mergeWorlds(aside.setAside(added), story.world)
  saveStory(target, { ...story, name, world, recorded: target.existing ? story.recorded : true }, aside)
  return { name, file: pathInMod(mod.root, target.file), redacted: [], differs: [] }
}

function targetOf({ mod: { root }, story, stories }: OnShow): Target {
  refuseTest(story)
  if (isInJson(story)) return { root, file: story.file as string, existing: story }
  return newTarget(
    root,
    recordedName(story),
    stories.filter(({ origin }) => origin === 'written'),
  )
}
