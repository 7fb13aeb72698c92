import { findNamedSecrets, type Span } from './named-secrets.ts'
import { SECRET_FORMS } from './secret-forms.ts'
import { findTableSecrets } from './table-secrets.ts'

/** Where the secrets in a text are, in order. Those that overlap are one. */
export function findSecrets(text: string): Span[] {
  const spans = [...findNamedSecrets(text), ...findTableSecrets(text)]
  for (const form of SECRET_FORMS)
    for (const { indices } of text.matchAll(form)) spans.push((indices?.groups?.secret ?? indices?.[0]) as Span)
  const merged: Span[] = []
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1)
    if (last && start < last[1]) last[1] = Math.max(last[1], end)
    else merged.push([start, end])
  }
  return merged
}

export function replaceSecrets(text: string, standIn: (secret: string) => string): string {
  let [replaced, done] = ['', 0]
  for (const [start, end] of findSecrets(text)) {
    replaced += text.slice(done, start) + standIn(text.slice(start, end))
    done = end
  }
  return replaced + text.slice(done)
}
