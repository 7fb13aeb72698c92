import { Fragment, type ReactNode, useEffect, useRef, useState } from 'react'
import type { CallDetails } from '../../../engine/protocol/grants.ts'
import { printable } from '../../../engine/protocol/printable.ts'
import type { Offer } from '../../wire/messages.ts'
import { type Recorded, shellWord } from '../../wire/recorded.ts'
import { Tool } from '../parts/tool.tsx'
import { ask } from '../state/connection.ts'

const lines = (fields: Record<string, string | undefined>, between: string): string =>
  Object.entries(fields)
    .map(([name, value]) => (value === undefined ? `${name} is unset` : name + between + value))
    .join('\n')

/** Nothing is abridged: this is all that the person has to decide by. */
function rowsOf(details: CallDetails): [label: string, text: string][] {
  if (details.kind === 'request')
    return [
      ['Request', `${details.method} ${details.url}`],
      ['Headers', lines(details.headers, ': ')],
      ['Body', details.body],
    ]
  const { argv, cwd, env, input } = details
  return [
    ['Command', argv.map(shellWord).join(' ')],
    ['Folder', cwd],
    ['Variables', lines(env, '=')],
    ['Input', input],
  ]
}

type Props = { offer: Offer; onKept(saved: Recorded): void; onClose(): void }

/** Shows exactly what a call would do, and does it once if the person says so. */
export function AllowOnce({ offer: { id, details, file }, onKept, onClose }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null)
  const [isBusy, setBusy] = useState(false)
  const [failure, setFailure] = useState<string>()
  useEffect(() => dialog.current?.showModal(), [])
  const verb = details.kind === 'process' ? 'Run' : 'Send'
  const keep = (): void => {
    setBusy(true)
    ask('keep', { id }).then(
      saved => (onKept(saved), dialog.current?.close()),
      (error: Error) => setFailure(`Nothing was saved. ${error.message}`),
    )
  }
  return (
    <dialog ref={dialog} className="modal allow-once" aria-label="Allow once" onClose={onClose}>
      <h2>{verb} this once, and keep the answer?</h2>
      <dl tabIndex={0}>
        {rowsOf(details).map(
          ([label, text]) =>
            text && (
              <Fragment key={label}>
                <dt className="muted">{label}</dt>
                <dd>
                  <code>{printable(text)}</code>
                </dd>
              </Fragment>
            ),
        )}
      </dl>
      <p className="muted">
        {details.kind === 'process'
          ? 'It runs on this computer, as you and with your environment.'
          : 'It is sent from this computer.'}{' '}
        The answer is redacted and saved in <code>{file}</code>.
      </p>
      {failure && <p role="alert">{failure}</p>}
      <div className="allow-once-choices">
        <Tool onClick={() => dialog.current?.close()}>{isBusy ? 'Close' : 'Cancel'}</Tool>
        <Tool className="tool-primary" disabled={isBusy} onClick={keep}>
          {isBusy && !failure ? 'Waiting…' : `${verb} and keep`}
        </Tool>
      </div>
    </dialog>
  )
}
