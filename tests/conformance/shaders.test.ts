import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { CALLS, readArguments } from '../../engine/catalog/calls.ts'
import { compileShader } from '../../engine/shader/compile-shader.ts'
import { fixture, jsonLines } from '../support/cli.ts'

const recorded = name => jsonLines(readFileSync(fixture('recorded', name), 'utf8'))

/** Both refuse these, for a fault that has no one line. */
const OTHER_LINE = ['values wide', 'known bomb', 'tiny heavy']

test("each shader gets Claude Code's verdict, and is refused at its line", () => {
  const [verdicts, lines] = [[], []]
  for (const { name, source, verdict, line } of recorded('shaders.jsonl')) {
    const outcome = compileShader({ file: 'shader.ts', text: source })
    if ((outcome.cost?.verdict ?? 'refused') !== verdict) verdicts.push(name)
    else if (outcome.place?.line !== line) lines.push(name)
  }
  expect({ verdicts, lines }).toEqual({ verdicts: [], lines: OTHER_LINE })
})

test('$.theme.set refuses what Claude Code refuses, and nothing else', () => {
  const isRefused = input => {
    try {
      return !readArguments(CALLS.get('theme.set'), [input], { plugin: 'sample' })
    } catch (error) {
      if (error instanceof TypeError) throw error
      return true
    }
  }
  expect(recorded('themes.jsonl').filter(each => isRefused(each.input) !== each.isRefused)).toEqual([])
})
