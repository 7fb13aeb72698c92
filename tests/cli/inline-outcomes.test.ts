import { describe } from 'vitest'
import { ALLOW, ASK, BLOCK, EXPLICIT, inlineCases, twins, WARN } from '../support/inline.ts'

describe('guards of commands and files', () => {
  const source = `
let calls = 0
export const register = (on, options) => {
  on('tool.call', { tool: 'Bash' }, async ($, e, next) => {
    if (++calls > 1) return { deny: 'state was kept' }
    if (e.command === 'git stash') return { deny: 'Use ' + options.vcs + ' instead of git stash' }
    if (e.command.startsWith('npm ')) return next({ ...e, command: e.command.replace('npm', 'pnpm'), timeout: 5 })
    if (e.command === 'date') return { result: { stdout: 'noon', stderr: '', interrupted: false } }
    if (e.command === 'make') await $.ui.toast('Building')
    if (e.command === 'deploy' && (await $.ui.ask('Really?', ['Yes', 'No'])) !== 'Yes') return { deny: 'Not confirmed' }
    if (e.command === 'locked') return (await $.store.get('lock')) ? { deny: 'locked at ' + new Date().toISOString() } : next(e)
    if (e.command.startsWith('curl')) {
      const { text } = await $.model.complete({ model: 'haiku', prompt: 'Is this safe? ' + e.command })
      if (text === 'no') return { deny: 'The model objects' }
    }
    const result = await next(e)
    if (result.isError && /ModuleNotFound/.test(result.text)) return { ...result, context: ['Run uv sync first'] }
    if (e.command === 'env') return { result: { ...result.result, stdout: result.result.stdout.replace(/=.*/, '=***') } }
    if (!e.command.startsWith('cat ')) return result
    const { size } = await $.fs.stat(e.command.slice(4).replace('~', await $.env.get('HOME')))
    return size > 1024 ? { ...result, context: ['Large file: ' + e.command] } : result
  })
  on('tool.call', { tool: 'Read' }, async ($, e, next) => {
    const result = await next(e)
    if (e.limit > 2000) return { ...result, context: ['Please narrow the read from line ' + e.offset] }
    if (!(await $.fs.exists(e.file_path))) return result
    if ((await $.fs.read(e.file_path)).includes('SECRET')) return { deny: 'It holds a secret' }
    return (await $.fs.stat(e.file_path)).size > 1024 ? { ...result, context: ['Read a section'] } : result
  })
  on('tool.call', { tool: 'Edit' }, async ($, e, next) => {
    const broken = [[/print\\(/, 'no print'], [/\\t/, 'no tabs']].filter(([rule]) => rule.test(e.new_string) && !rule.test(e.old_string))
    return broken.length > 0 ? { deny: e.file_path + ': ' + broken.map(([, name]) => name).join(', ') } : next(e)
  })
  on('prompt.submit', ($, e, next) => {
    if (e.text.includes('password')) return { drop: 'No passwords' }
    return next(e.text.includes('ship') ? { ...e, context: ['Run the tests first'] } : e.text === 'hi' ? { ...e, text: 'hello' } : e)
  })
}`
  const stash = "{ command: 'git stash' }"
  const manifest = {
    name: 'sample',
    userConfig: { vcs: { type: 'string', title: 'VCS', description: 'Which', default: 'jj' } },
  }
  inlineCases(
    source,
    [
      ...twins(
        'a block with a pattern',
        stash,
        `${BLOCK}, pattern: /jj/`,
        `${BLOCK}, pattern: /mercurial/`,
        /"Use jj instead of git stash" does not match \/mercurial\//,
      ),
      ...twins(
        'a pattern as a string',
        stash,
        `${BLOCK}, pattern: 'hg|jj'`,
        `${BLOCK}, pattern: 'jj ('`,
        /does not match "jj \("/,
      ),
      ...twins('any block', stash, BLOCK, ALLOW, /Expected allow, but the mod blocked it with "Use jj/),
      ...twins('an allow', "{ command: 'git status' }", ALLOW, BLOCK, /Expected block, but the mod let it through/),
      ...twins('passing on is not explicit', "{ command: 'ls' }", ALLOW, EXPLICIT, /explicit allow/),
      ...twins(
        'a tool that no hook matches',
        "{ tool: 'WebFetch', toolInput: { url: 'x' } }",
        ALLOW,
        ASK,
        /no hook matched/,
      ),
      ...twins(
        'offset and limit',
        "{ tool: 'Read', file: 'big.py', offset: 7, limit: 5000 }",
        `${WARN}, pattern: /narrow.* 7/`,
        ALLOW,
        /warned with/,
      ),
      ...twins('a large file', "{ tool: 'Read', file: { size: 2048 } }", WARN, ALLOW, /Read a section/),
      ...twins('a small file', "{ tool: 'Read', file: { size: 128 } }", ALLOW, WARN, /let it through/),
      ...twins("a file's content", "{ file: { content: 'SECRET=1' } }", BLOCK, ALLOW, /holds a secret/),
      ...twins('a path with no file', "{ file: 'README.md' }", ALLOW, WARN, /let it through/),
      ...twins(
        '{file} in a command',
        "{ command: 'cat {file}', file: { size: 2048, name: 'big.md' } }",
        `${WARN}, pattern: 'cat /home/dev/forecast/big.md'`,
        ALLOW,
        /Large file/,
      ),
      ...twins(
        'a file at home',
        "{ command: 'cat ~/notes.md', file: { home: true, name: 'notes.md', size: 128 } }",
        ALLOW,
        WARN,
        /let it through/,
      ),
      ...twins(
        'content, for a hook on Edit',
        "{ file: 'app.py', content: 'print(1)' }",
        `${BLOCK}, pattern: /app.py: no print$/`,
        `${BLOCK}, pattern: /tabs/`,
        /does not match/,
      ),
      ...twins(
        'what was there before',
        "{ file: 'app.py', old: 'print(0)', content: 'print(1)' }",
        ALLOW,
        BLOCK,
        /let it through/,
      ),
      ...twins(
        "a call's error",
        "{ command: 'uv run pytest', error: 'ModuleNotFoundError' }",
        `${WARN}, pattern: /uv sync/`,
        BLOCK,
        /warned/,
      ),
      ...twins(
        "a call's output",
        "{ command: 'env', output: 'KEY=abc' }",
        "expect: 'rewrite', fields: { output: 'KEY=***' }",
        "expect: 'rewrite', pattern: 'abc'",
        /does not match "abc"/,
      ),
      ...twins(
        'a rewrite',
        "{ command: 'npm test' }",
        "expect: 'rewrite', pattern: 'pnpm test', fields: { timeout: '5' }",
        "expect: 'rewrite', pattern: 'p.pm'",
        /rewrote command to "pnpm test"/,
      ),
      ...twins('a rewrite is no allow', "{ command: 'npm i' }", "expect: 'rewrite'", ALLOW, /rewrote/),
      ...twins('an answer', "{ command: 'date' }", "expect: 'answer', pattern: /noon/", ALLOW, /in its place/),
      ...twins('a toast', "{ command: 'make' }", `${ALLOW}, toast: /Building/`, WARN, /To test the toast "Building"/),
      [
        'a toast that is not shown',
        `input: { command: 'ls' }, ${ALLOW}, toast: /Building/`,
        'fail',
        /No toast matches/,
      ],
      ...twins(
        'options',
        "{ command: 'git stash', options: { vcs: 'sl' } }",
        `${BLOCK}, pattern: /Use sl/`,
        `${BLOCK}, pattern: /jj/`,
        /Use sl/,
      ),
      ...twins(
        'the store and the time',
        "{ command: 'locked', store: { lock: 1 }, now: '2030-01-01T00:00:00Z' }",
        `${BLOCK}, pattern: /2030/`,
        ALLOW,
        /locked/,
      ),
      ...twins("the model's answer", "{ command: 'curl x', llm: 'no' }", BLOCK, ALLOW, /model objects/),
      ...twins('the stock model', "{ command: 'curl x' }", ALLOW, BLOCK, /model.complete had no fixture/),
      ...twins("the person's no", "{ command: 'deploy', answer: 'No' }", BLOCK, ALLOW, /Not confirmed/),
      ["the person's yes", `input: { command: 'deploy', answer: 'Yes' }, ${ALLOW}`, 'pass'],
      ['a question with no answer', `input: { command: 'deploy' }, ${ALLOW}`, 'fail', /answer to "Really\?"/],
      ...twins('a dropped prompt', "{ prompt: 'my password' }", BLOCK, ALLOW, /No passwords/),
      ...twins(
        'a prompt with context',
        "{ prompt: 'ship it' }",
        `${WARN}, pattern: /tests/`,
        "expect: 'rewrite'",
        /warned/,
      ),
      ...twins(
        'a rewritten prompt',
        "{ prompt: 'hi' }",
        "expect: 'rewrite', pattern: 'hello'",
        ALLOW,
        /text to "hello"/,
      ),
      ['a plain prompt', `input: { prompt: 'why?' }, ${ALLOW}`, 'pass'],
      ...twins(
        'a raw call',
        "{ event: 'tool.call', input: { tool: 'Bash', command: 'git stash' } }",
        BLOCK,
        ALLOW,
        /blocked/,
      ),
      ['a raw prompt', `input: { event: 'prompt.submit', input: { text: 'why?', wait: false } }, ${ALLOW}`, 'pass'],
    ],
    { '.claude-plugin/plugin.json': manifest },
  )
})

describe('a hook that answers the permission dialog', () => {
  const source = `export const register = on => {
  on('classic.PermissionRequest', ($, e, next) => {
    if (e.tool_input.command === 'ls') return { decision: { behavior: 'allow' } }
    return e.tool_input.command === 'reboot' ? { decision: { behavior: 'deny', message: 'Never' } } : next(e)
  })
}`
  inlineCases(source, [
    ...twins('granted', "{ command: 'ls' }", EXPLICIT, ASK, /granted the permission/),
    ...twins('left to the dialog', "{ command: 'rm x' }", ASK, EXPLICIT, /left it to the permission dialog/),
    ['no result is a plain allow too', `input: { command: 'rm x' }, ${ALLOW}`, 'pass'],
    ...twins('denied', "{ command: 'reboot' }", `${BLOCK}, pattern: /Never/`, ASK, /Never/),
    ...twins('raised by name', "{ event: 'classic.PermissionRequest', command: 'ls' }", EXPLICIT, ASK, /granted/),
  ])
})

describe('hooks on tool.check and PreToolUse', () => {
  const source = `export const register = on => {
  on('tool.check', async ($, e, next) => {
    if (e.input.command === 'deploy') return { decision: 'ask', reason: 'This goes live' }
    if (e.input.command === 'reboot') return { decision: 'deny', reason: 'Never' }
    const rules = await next(e)
    return rules.decision === 'ask' && e.input.command === 'ls' ? { decision: 'allow' } : rules
  })
  on('classic.PreToolUse', ($, e, next) =>
    ({ push: { ask: 'Sure?' }, pip: { updatedInput: { command: 'uv pip' } }, du: { additionalContext: ['Slow'] } })[e.command] ?? next(e))
}`
  inlineCases(source, [
    ...twins('an ask', "{ command: 'deploy' }", `${ASK}, pattern: /live/`, ALLOW, /asked for permission/),
    ...twins('a denial', "{ command: 'reboot' }", BLOCK, ASK, /Never/),
    ...twins('a grant', "{ command: 'ls' }", EXPLICIT, ASK, /Expected ask/),
    ...twins('a guard that does not ask', "{ command: 'pwd' }", ALLOW, ASK, /add permission: 'ask'/),
    ...twins('rules that ask', "{ command: 'pwd', permission: 'ask' }", ASK, EXPLICIT, /dialog/),
    ...twins('a classic ask', "{ command: 'push' }", `${ASK}, pattern: /Sure/`, ALLOW, /asked/),
    ...twins('a classic rewrite', "{ command: 'pip' }", "expect: 'rewrite', pattern: 'uv pip'", ALLOW, /rewrote/),
    ...twins('a warning is no ask', "{ command: 'du', permission: 'ask' }", WARN, ASK, /warned/),
  ])
})
