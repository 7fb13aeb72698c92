import { chmodSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { describe, expect, test } from 'vitest'
import { fixture, makeFolder, makeMod, modstage, ROOT } from '../support/cli.ts'

const REAL_CLAUDE = process.env.MODSTAGE_CLAUDE && resolve(process.env.MODSTAGE_CLAUDE)
const ONLY_SESSIONS = ['--sessions', '--skip', 'validate,tests,trees,terminal']

const SOURCE = `
  export function register(on, { ripeness }) {
    on('ui.render', { component: 'AbovePrompt' }, async ($, e) => {
      const { Text } = $.ui.resolve(e)
      return <Text>{\`\${ripeness} \${await $.fs.read('fruit.txt')}\`}</Text>
    })
  }`
const RIPENESS = { type: 'string', title: 'Ripeness', description: 'How ripe', default: 'green' }

/** Verifies a mod that draws "ripe apples" against an engine that draws these words in place of "ripe". */
async function verifyAgainst(...texts) {
  const mod = makeMod(SOURCE, {
    '.claude-plugin/plugin.json': {
      name: 'sample',
      userConfig: { ripeness: RIPENESS },
      mcpServers: { a: { command: 'a' } },
    },
    '.mcp.json': { mcpServers: {} },
    'stories/band.stories.json': {
      name: 'band',
      surfaces: ['desktop', 'mobile'],
      options: { ripeness: 'ripe' },
      world: { files: { 'fruit.txt': 'apples' } },
      steps: [{ prompt: 'Hello' }],
    },
  })
  const folder = makeFolder({
    'claude.cjs': readFileSync(join(ROOT, 'tests', 'support', 'fake-hosted-claude.cjs')),
    'notes.json': { texts, sessions: [] },
  })
  chmodSync(join(folder, 'claude.cjs'), 0o755)
  const ended = await modstage(['verify', mod, '--claude', join(folder, 'claude.cjs'), ...ONLY_SESSIONS])
  return { ...ended, ...JSON.parse(readFileSync(join(folder, 'notes.json'), 'utf8')) }
}

describe.skipIf(process.platform === 'win32').concurrent('with a stand-in for Claude Code', () => {
  test("calls are answered from the story's world, and what cannot be played is named", async () => {
    const { code, stdout, sessions } = await verifyAgainst('ripe')
    expect(stdout).toContain('✓ sessions  1 step the same')
    expect(stdout).toContain('band > desktop: played without step 1: a turn needs a model')
    expect(stdout).toContain('mobile is not played')
    expect([code, sessions.length]).toEqual([0, 1])

    const [{ files, hooks, manifest }] = sessions
    expect(files).not.toContain('.mcp.json')
    expect([Object.keys(hooks), manifest.mcpServers, manifest.userConfig.ripeness.default]).toEqual([
      ['modules'],
      undefined,
      'ripe',
    ])
  })

  test('a difference that a second run repeats is a mismatch', async () => {
    const { code, stdout } = await verifyAgainst('rotten', 'rotten')
    expect(stdout).toMatch(/band > desktop > the start > desktop AbovePrompt\n +- "rotten apples"\n +\+ "ripe apples"/)
    expect(code).toBe(1)
  })

  test('one that it does not repeat is a race', async () => {
    const { code, stdout } = await verifyAgainst('rotten', 'ripe')
    expect(stdout).toContain(
      'a race at the start, in desktop AbovePrompt: one real run had "rotten apples", and the next did not',
    )
    expect(code).toBe(0)
  })
})

test.skipIf(!REAL_CLAUDE)(
  'calls, timers, controls and a reload agree in the real engine',
  { timeout: 600_000 },
  async () => {
    const { code, stdout } = await modstage([
      'verify',
      fixture('sessions', 'errands'),
      '--claude',
      REAL_CLAUDE,
      ...ONLY_SESSIONS,
    ])
    expect([code, stdout]).toEqual([0, expect.stringContaining('24 steps the same')])
  },
)
