import { randomUUID } from 'node:crypto'
import type { RealCall } from '../../../engine/protocol/grants.ts'
import { Problem } from '../../../engine/protocol/problem.ts'
import { hideValues, sensitiveValues } from '../../../engine/protocol/sensitive-options.ts'
import type { LoadedStory } from '../../../engine/protocol/story.ts'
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

  /** Makes the call, and adds its answer to the story's fixtures. The page's settings and the person's steps are not saved. */
  async keep(id: string, onShow: OnShow): Promise<Recorded> {
    const { mod, story, applied, grants } = onShow
    const offered = this.#offered
    if (offered?.id !== id || offered.story !== story.name)
      throw new Problem('The story has changed since this call was shown', { fix: 'Look at it again.' })
    this.#offered = undefined
    const target = targetOf(onShow)
    const censor = new Censor(mod, applied().story, realityOf(grants))
    const name = recordedName(story)
    const aside = new SideFiles(target.file, name)
    const { process, http } = aside.setAside(censor.answers(await offered.call.perform()))
    const { world = {} } = story
    const kept: LoadedStory = {
      ...story,
      name,
      recorded: target.existing ? story.recorded : true,
      world: {
        ...world,
        ...(process && { process: [...(world.process ?? []), ...process] }),
        ...(http && { http: [...(world.http ?? []), ...http] }),
      },
    }
    saveStory(target, kept, aside)
    return { name, file: pathInMod(mod.root, target.file), redacted: censor.report(), differs: [] }
  }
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
