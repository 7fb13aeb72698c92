import { homedir } from 'node:os'
import { isDeepStrictEqual } from 'node:util'
import type { LoadedMod } from '../../engine/loader/loaded-mod.ts'
import { fieldsOf, isFields } from '../../engine/protocol/fields.ts'
import { hideValues, isSensitive, sensitiveValues } from '../../engine/protocol/sensitive-options.ts'
import type { Story } from '../../engine/protocol/story.ts'
import type { RecordedWorld } from '../../engine/protocol/world-fixture.ts'
import type { Reality } from '../../engine/world/reality.ts'
import { AnswerRedactor } from '../../engine/world/real/redact-answers.ts'
import { Redactor } from '../../engine/world/redaction/redactor.ts'
import { counted } from '../../engine/wording/counted.ts'
import { describeReplaced } from '../output/describe-replaced.ts'

/** What a story file has in place of a sensitive option, of each type that one can have. */
const STAND_INS: Record<string, unknown> = { number: 0, boolean: false, string: 'sample' }

const standIn = (value: unknown): unknown => (Array.isArray(value) ? value.map(standIn) : STAND_INS[typeof value])

/** All that goes into a recorded story passes through one of these, so that a secret has the same stand-in everywhere. */
export class Censor {
  readonly #declared: unknown
  readonly #sensitive: string[]
  readonly #reality: Reality
  readonly #redactor: Redactor
  readonly #answers: AnswerRedactor

  constructor({ manifest }: LoadedMod, { options }: Story, reality: Reality) {
    this.#declared = manifest['userConfig']
    this.#sensitive = sensitiveValues(this.#declared, options)
    this.#reality = reality
    this.#redactor = new Redactor({ cwd: reality.folder?.root, home: homedir() })
    this.#answers = new AnswerRedactor(this.#redactor, text =>
      hideValues(reality.secrets.conceal(text), this.#sensitive),
    )
  }

  answers(answers: RecordedWorld): RecordedWorld {
    return this.#answers.redact(answers)
  }

  /** Takes the secrets out of what a story has that `base` has not. What its author wrote down is left as it is. */
  story(story: Story, base: Story): Story {
    const inPart = (part: unknown, old: unknown, name: string): unknown => {
      if (isDeepStrictEqual(part, old)) return part
      if (typeof part === 'string') return this.#redactor.secretsIn(hideValues(part, this.#sensitive), name)
      if (Array.isArray(part))
        return part.map(item =>
          inPart(
            item,
            [old].flat().find(each => isDeepStrictEqual(each, item)),
            name,
          ),
        )
      if (!isFields(part)) return part
      return Object.fromEntries(
        Object.entries(part).map(([key, inner]) => [key, inPart(inner, fieldsOf(old)[key], key)]),
      )
    }
    const options = Object.entries(story.options ?? {}).map(([name, value]) => {
      const isNew = !isDeepStrictEqual(value, base.options?.[name])
      return [
        name,
        isNew && isSensitive(this.#declared, name) ? standIn(value) : inPart(value, base.options?.[name], name),
      ]
    })
    return {
      ...story,
      ...(inPart({ world: story.world, steps: story.steps }, base, '') as Story),
      options: options.length > 0 ? Object.fromEntries(options) : undefined,
    }
  }

  /** What was taken out so far, in words. It names no value. */
  report(): string[] {
    const { replaced } = this.#redactor
    const { shown } = this.#reality.secrets
    const leftOut = [...this.#answers.leftOut]
    return [
      ...describeReplaced(replaced).filter((_, index) => Object.values(replaced)[index]?.values),
      ...(shown.length > 0 ? [`${counted(shown.length, 'secret')} of the environment, with ${shown.join(', ')}`] : []),
      ...(this.#sensitive.length > 0 ? ['the values of sensitive options'] : []),
      ...(leftOut.length > 0 ? [`the content of ${leftOut.join(', ')}, which is not text and holds a secret`] : []),
    ]
  }

  /** A drawing of real data, as the recording would have it drawn. */
  readonly drawing = (sight: unknown): unknown =>
    JSON.parse(JSON.stringify(sight ?? null), (_, part: unknown) =>
      typeof part === 'string' ? this.#redactor.text(part) : part,
    )
}
