import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fixture } from '../../support/cli.ts'
import { openWorld } from '../../support/world.ts'

const lines = readFileSync(fixture('transcript', 'transcript.jsonl'), 'utf8')
  .split('\n')
  .filter(line => line.includes('"uuid"') && line.length < 3000)

const pathsOf = (value, path = []) =>
  typeof value === 'object' && value !== null
    ? Object.keys(value).flatMap(key => [[...path, key], ...pathsOf(value[key], [...path, key])])
    : []

const odd = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom('__proto__', 'constructor', 'user', 'tool_use', true, -1, 1e308),
)

/** A real line with one field replaced by anything at all. */
const damaged = fc.tuple(fc.constantFrom(...lines), fc.nat(), odd).map(([text, pick, value]) => {
  const line = JSON.parse(text)
  const paths = pathsOf(line)
  const path = paths[pick % paths.length]
  path.slice(0, -1).reduce((holder, key) => holder[key], line)[path.at(-1)] = value
  return JSON.stringify(line)
})
const torn = fc.tuple(fc.constantFrom(...lines), fc.nat(400)).map(([text, end]) => text.slice(0, end))

test('any jumble of lines is refused as a Problem, or replays with every turn closed and the clock never going back', async () => {
  const jumble = fc.array(fc.oneof(fc.constantFrom(...lines), damaged, damaged, torn), {
    minLength: 1,
    maxLength: 40,
    size: 'max',
  })
  await fc.assert(
    fc.asyncProperty(jumble, async texts => {
      const { world, played, inputs, call } = await openWorld()
      try {
        await world.play(texts)
      } catch (error) {
        return void expect(error.name, error.stack).toBe('Problem')
      }
      const ids = name => inputs(name).map(({ turnId }) => turnId)
      expect(ids('turn.complete').sort()).toEqual(ids('turn.start').sort())
      expect(played.filter(({ error }) => error)).toEqual([])
      expect(played.map(({ now }) => now)).toEqual(played.map(({ now }) => now).sort((a, b) => a - b))
      expect(world.isWorking()).toBe(false)
      expect(await call('session.messages', { as: 'api' })).toBeInstanceOf(Array)
    }),
    { seed: 8, numRuns: Number(process.env.FUZZ_RUNS ?? 250) },
  )
})
