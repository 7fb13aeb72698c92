import { SAMPLE_AUTHOR } from '../../sample/project.ts'
import type { Commit } from './repository.ts'
import { rowOf } from '../program.ts'
import { type Checkout, shortHash, shortName } from './checkout.ts'
import { formatDate } from './dates.ts'

const DATE_STYLES = { D: 'rfc', r: 'relative', t: 'unix', i: 'iso', I: 'iso-strict', s: 'short' }

/** The built-in formats. `{commit}` is the hash, with its decoration if there is to be one. */
export const NAMED_FORMATS = {
  oneline: '{commit} %s',
  short: 'commit {commit}%nAuthor: %an <%ae>%n%n    %s',
  medium: 'commit {commit}%nAuthor: %an <%ae>%nDate:   %ad%n%n    %s',
  full: 'commit {commit}%nAuthor: %an <%ae>%nCommit: %cn <%ce>%n%n    %s',
}

function decoration({ repository, branch }: Checkout, commit: Commit): string {
  const refs = repository.refs.filter(ref => ref.commit === commit).reverse()
  const others = refs.filter(({ name }) => name !== branch.name).map(({ name }) => shortName(name))
  return [...(branch.commit === commit ? [`HEAD -> ${shortName(branch.name)}`] : []), ...others].join(', ')
}

/** Fills in the placeholders of `git log --format`. With no terminal, a colour is nothing. */
export function formatCommit(checkout: Checkout, format: string, commit: Commit, dateStyle = 'default'): string {
  const { at, hash, subject, parent } = commit
  const { name, email } = SAMPLE_AUTHOR
  const refs = decoration(checkout, commit)
  const person: Record<string, string> = { n: name, N: name, e: email, E: email }
  const own = {
    H: hash,
    h: shortHash(hash),
    P: parent?.hash ?? '',
    p: shortHash(parent?.hash ?? ''),
    s: subject,
    f: subject.replace(/\W+/g, '-'),
    b: '',
    B: `${subject}\n`,
    N: '',
    D: refs,
    d: refs && ` (${refs})`,
    'G?': 'N',
    n: '\n',
    '%': '%',
  }
  return format.replace(
    /%(x[\da-f]{2}|[ac].|C\((?!always)[^)]*\)|C(?:red|green|blue|reset)|G\?|\(trailers[^)]*\)|.)/gi,
    (_, code: string) => {
      if (/^x../.test(code)) return String.fromCharCode(Number.parseInt(code.slice(1), 16))
      if (/^(C..|\(t)/.test(code)) return ''
      if (!/^[ac].$/.test(code)) return rowOf(own, code)
      const part = code.slice(1)
      return person[part] ?? formatDate(at, part === 'd' ? dateStyle : rowOf(DATE_STYLES, part), checkout.now)
    },
  )
}
