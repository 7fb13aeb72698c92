import { cpSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { fixture, makeFolder, modstage } from '../support/cli.ts'
import { baselines, snap } from '../support/snapshot-mod.ts'

const OF_TESTS = ['--surface', 'terminal', '--grep', 'test: ']

function copyOfMod(steps) {
  const mod = makeFolder({})
  cpSync(fixture('acts'), mod, { recursive: true })
  if (steps) writeFileSync(join(mod, 'own.stories.json'), JSON.stringify({ steps }))
  return mod
}

async function drawn(mod, ...flags) {
  const { code, stdout, stderr } = await modstage(['render', mod, ...flags])
  expect(code, stderr).toBe(0)
  return stdout.replace(/\s+/g, ' ')
}

describe("a test's story", () => {
  test('has a step for a post, a link, the window and each odd pointer event, in order', async () => {
    const text = await drawn(copyOfMod(), '--story', 'test: every act')
    expect(text).toContain('mod heard post:7 press https://example.com/a press')
    expect(text).toContain('blurred still down:right:shift move:right up:right leave')
  })

  test('draws once for each redraw, with its props', async () => {
    expect(await drawn(copyOfMod(), '--story', 'test: redraws')).toContain('second, drawing 3')
  })

  test('is taken whole', async () => {
    const mod = copyOfMod()
    await snap(mod, [...OF_TESTS, '--update'])
    const { results } = await snap(mod, OF_TESTS)
    expect(results.map(({ id, status }) => `${status} ${id}`)).toEqual([
      'pass acts > test: every act > mounted > terminal > dark',
      'pass acts > test: every act > acted > terminal > dark',
      'pass acts > test: redraws > mounted > terminal > dark',
      'pass acts > test: redraws > acted > terminal > dark',
    ])
    expect(Object.values(baselines(mod)).some(file => file.includes('post:7'))).toBe(true)
  })
})

describe('a written story', () => {
  test('takes the same steps, and a window step reaches a Client that starts later', async () => {
    const mod = copyOfMod([
      { window: { isMotionReduced: true } },
      { mount: 'Pane' },
      { client: 'pad', post: { n: 1 } },
      { press: 'doc', link: 'https://example.com/a' },
      { client: 'pad', pointer: { type: 'down', x: 0, y: 0, button: 'middle' } },
      { redraw: 'Pane' },
    ])
    const text = await drawn(mod)
    expect(text).toContain('mod heard post:1 https://example.com/a')
    expect(text).toContain('focused still down:middle')
  })

  test('that names no Client is told the nearest key', async () => {
    const { code, stderr } = await modstage(['render', copyOfMod([{ mount: 'Pane' }, { client: 'pda', post: 1 }])])
    expect(code).not.toBe(0)
    expect(stderr).toContain('No Client on terminal has the key "pda"')
    expect(stderr).toContain('"pad"')
  })
})
