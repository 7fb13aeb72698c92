import { type InputHTMLAttributes, type ReactNode, useState } from 'react'

export const Row = ({ label, title, children }: { label: string; title?: string; children: ReactNode }): ReactNode => (
  <label className="field-row" title={title}>
    <span>{label}</span>
    {children}
  </label>
)

export const Switch = ({
  label,
  title,
  isOn,
  onChange,
}: {
  label: string
  title?: string
  isOn: boolean
  onChange(isOn: boolean): void
}): ReactNode => (
  <Row label={label} title={title}>
    <input type="checkbox" className="switch" checked={isOn} onChange={({ target }) => onChange(target.checked)} />
  </Row>
)

type EntryProps = Omit<InputHTMLAttributes<HTMLInputElement>, 'value'> & { value: string; onCommit(text: string): void }

/** A field whose text counts on Enter or on leaving it, because each change starts the mod again. */
export function Entry({ value, onCommit, ...rest }: EntryProps): ReactNode {
  const [draft, setDraft] = useState<string>()
  const commit = (): void => {
    if (draft !== undefined && draft !== value) onCommit(draft)
    setDraft(undefined)
  }
  return (
    <input
      {...rest}
      value={draft ?? value}
      onChange={({ target }) => setDraft(target.value)}
      onBlur={commit}
      onKeyDown={({ key, nativeEvent }) => key === 'Enter' && !nativeEvent.isComposing && commit()}
    />
  )
}
