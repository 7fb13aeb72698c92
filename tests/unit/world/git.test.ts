import { spawnSync } from 'node:child_process'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import * as SAMPLE from '../../../engine/world/sample/project.ts'
import { DEFAULT_NOW } from '../../../engine/world/setting.ts'
import { makeFolder } from '../../support/cli.ts'
import { openWorld } from '../../support/world.ts'

const NOW = Date.parse(DEFAULT_NOW) / 1000
const LONG = Array.from({ length: 120 }, (_, line) => `line ${line}\n`).join('')
const FILES = { 'data/long list.txt': LONG, 'naïve.md': 'a\n', 'empty.txt': '' }
const EDITS = {
  'src/summary.js': SAMPLE.SAMPLE_FILES['src/summary.js'].replace('const high', 'let high'),
  'data/long list.txt': `${LONG.replaceAll('line 1', 'row 1')}no end`,
  'naïve.md': 'b\n',
  'docs/units.md': null,
  '메모.txt': 'x',
  'say "hi".txt': 'TODO\n',
  'notes/deep/a.md': 'a\n',
  'src/units.js': 'export {}\n',
  'node_modules/x/index.js': '',
}

/** The sample project as a real repository, and as a world, with the same edits made to both. */
async function openBoth(edits) {
  const home = makeFolder()
  const root = join(home, 'forecast')
  const real = (args, env = {}) =>
    spawnSync('git', args, {
      cwd: root,
      encoding: 'utf8',
      env: {
        PATH: process.env.PATH,
        HOME: home,
        TZ: 'UTC',
        GIT_CONFIG_NOSYSTEM: '1',
        GIT_TEST_DATE_NOW: `${NOW}`,
        ...env,
      },
    })
  const write = files =>
    Object.entries(files).forEach(([name, text]) => {
      mkdirSync(dirname(join(root, name)), { recursive: true })
      if (text === null) rmSync(join(root, name))
      else writeFileSync(join(root, name), text)
    })
  write({ ...SAMPLE.SAMPLE_FILES, ...FILES })
  const branch = SAMPLE.SAMPLE_BRANCH
  const setUp = lines => lines.forEach(line => expect(real(line.split(' ')).status, line).toBe(0))
  setUp([`init -b ${branch}`, 'config user.name dev', 'config user.email dev@example.com', 'add .'])
  for (const { subject, hoursAgo } of SAMPLE.SAMPLE_COMMITS.toReversed()) {
    const date = `${NOW - hoursAgo * 3600} +0000`
    real(['commit', '--allow-empty', '-m', subject], { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date })
  }
  setUp([
    `remote add origin ${SAMPLE.SAMPLE_REMOTE}`,
    `update-ref refs/remotes/origin/${branch} HEAD~`,
    'update-ref refs/remotes/origin/main HEAD~',
    'symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/main',
    `branch -u origin/${branch}`,
    'worktree add -b main ../forecast-main HEAD~',
  ])
  write(edits)
  const { world, call, log } = await openWorld({ world: { project: 'sample', files: FILES } })
  await world.change({ files: edits })
  const imitated = args => call('process.run', { argv: ['git', ...args] })
  const [theirs, ours] = [real(['rev-list', 'HEAD']), await imitated(['rev-list', 'HEAD'])].map(({ stdout }) =>
    stdout.trim().split('\n'),
  )
  const translate = text =>
    text
      .replaceAll(home, '/home/dev')
      .replace(
        /\b[\da-f]{7,40}\b/g,
        hash => ours[theirs.findIndex(each => each.startsWith(hash))]?.slice(0, hash.length) ?? hash,
      )
  return { real, imitated, translate, log }
}

const commandLines = text => text.trim().split(/\s*\n\s*| {2,}/)
const argsOf = line => line.match(/'[^']*'|\S+/g).map(word => word.replaceAll("'", ''))

const ANSWERED = commandLines(String.raw`
  status   status -s   status -sb   status --porcelain   status --porcelain -z   status --porcelain=v1 -b -uall   status -uno
  status --porcelain=v2 --branch   status --porcelain=2 -z   status --short -- src   status -s notes/deep   -C src status -s
  -C src status --porcelain   -C src status   -c core.quotepath=false status -s   --no-optional-locks status -s -uno
  status -s -- *.md   status -s -- . :!src   -C ../forecast-main status -sb   -C nowhere status   -C .. status
  diff   diff HEAD   diff --quiet   diff --quiet -- README.md   diff --exit-code --name-only   diff --cached   diff --cached --quiet
  -c diff.autoRefreshIndex=false diff --shortstat HEAD   diff --name-status   diff --name-status -z   diff --numstat HEAD   diff --numstat -z   diff --shortstat   diff --stat -- src data docs
  diff --stat=50 -- src data   diff -U0 src   diff --unified=1 --no-prefix -- docs   diff --name-only --diff-filter=D
  diff --name-only --diff-filter=d   diff main...HEAD --stat   diff main --name-only   diff nothing   -C src diff --relative --name-only
  diff --no-index /dev/null src/units.js   diff-index --quiet HEAD --   diff HEAD~1 HEAD   diff --numstat -p -- src
  log   log -1   log --oneline   log --oneline --decorate   log --graph --oneline --all   log -n2 --pretty=format:%h|%s|%an|%ae|%ar
  log --format=%H%x09%P%x09%ct%x09%D   log '--format=%ad %cd %as %ai' --date=short   log --date=relative --pretty=full   log --pretty=short -2
  log --oneline @{u}..HEAD   log --oneline HEAD..main   log --oneline main   log --oneline '--since=2 days ago'   log --oneline --since=midnight
  log --oneline --until=yesterday   log --oneline --author=nobody   log --oneline --grep=rain   log --oneline -i --grep=^test
  log --oneline --reverse --skip=1   log --oneline -- README.md   log --oneline -- nothing   log --format=%s --name-only   log -z --format=%s
  log --numstat --format=   log --shortstat --oneline   log --name-status --pretty=format:%h   log --merges   log nothing   log --format=%B -2
  log --oneline --branches --not --remotes   log '--date=format:%Y-%m-%d %H:%M' --format=%ad   shortlog -sn HEAD
  show   show -s --format=%cr HEAD~2   show --stat HEAD~   show --name-only HEAD~3   show HEAD:README.md   show HEAD:nothing   show :src/cli.js
  rev-parse HEAD   rev-parse --short HEAD   rev-parse --short=10 HEAD^   rev-parse --abbrev-ref HEAD   rev-parse --abbrev-ref origin/HEAD
  rev-parse --abbrev-ref --symbolic-full-name @{u}   rev-parse --verify MERGE_HEAD   rev-parse -q --verify REBASE_HEAD   rev-parse --verify main
  rev-parse --verify --quiet master   rev-parse --verify HEAD^{commit}   rev-parse HEAD~9   rev-parse --show-toplevel --git-dir --git-common-dir
  -C src rev-parse --show-prefix --show-cdup --git-dir --git-common-dir   rev-parse --is-inside-work-tree   rev-parse --git-path HEAD
  rev-parse --path-format=absolute --git-common-dir   -C ../forecast-main rev-parse --git-dir --abbrev-ref HEAD   rev-parse main@{u}
  rev-list --all   rev-list --count HEAD   rev-list --count main..HEAD   rev-list --left-right --count @{u}...HEAD   rev-list --parents -2 HEAD
  rev-list --left-right --count HEAD...origin/main   rev-list --max-parents=0 HEAD   rev-list --count --since=yesterday HEAD
  branch   branch -a   branch -r   branch -v   branch -vv   branch --show-current   branch --list m*   branch --merged main   branch --no-merged main
  branch --contains HEAD   branch --sort=-committerdate '--format=%(refname:short) %(upstream:track)'   for-each-ref
  for-each-ref --count=1 --sort=committerdate '--format=%(HEAD)%(refname)%09%(committerdate:relative)%09%(subject)' refs/heads
  symbolic-ref --short HEAD   symbolic-ref refs/remotes/origin/HEAD   show-ref   show-ref --verify --quiet refs/heads/master
  ls-files   ls-files -z   ls-files -m   ls-files -d   ls-files -o   ls-files -o --exclude-standard   ls-files -co --exclude-standard   ls-files -s src
  -C src ls-files   ls-files *.js   ls-files --error-unmatch src/units.js   ls-files -oi --exclude-standard   ls-tree -r --name-only HEAD
  grep -n TODO   grep -l -i --untracked todo   grep -c -E import|export -- src   grep nothing-like-it   check-ignore node_modules/x   check-ignore src
  config user.name   config --get remote.origin.url   config --get no.such   remote   remote -v   remote get-url origin   remote get-url other
  worktree list --porcelain   stash list   tag   describe --tags   describe --always --dirty   merge-base HEAD main
  merge-base --is-ancestor HEAD main   cat-file -e HEAD:README.md   cat-file -t HEAD
`)

describe.each([
  ['with changes', EDITS],
  ['with none', {}],
])('the sample repository %s', (_, edits) => {
  let both
  beforeAll(async () => void (both = await openBoth(edits)))

  test.each(ANSWERED.filter(line => edits === EDITS || /^(status|diff|describe)(?!.*no-index)/.test(line)))(
    'answers as git does: %s',
    async line => {
      const { stdout, status } = both.real(argsOf(line))
      expect(await both.imitated(argsOf(line))).toMatchObject({ stdout: both.translate(stdout), exitCode: status })
    },
  )
})

test.each(
  commandLines(`
    push   commit -m x   stash   branch new   tag v1   config user.name other   blame README.md   status --no-such-option
    diff --word-diff   diff --color=always   log --format=%GK   log -S x   rev-parse HEAD@{1}   -c diff.context=9 diff   reflog
  `),
)('has no fixture for git %s', async line => {
  const { call, log } = await openWorld()
  await expect(call('process.run', { argv: ['git', ...argsOf(line)] })).rejects.toThrow('ENOENT')
  expect(log).toMatchObject([{ type: 'missing-fixture', summary: `git ${line}` }])
})
