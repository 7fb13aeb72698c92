import type { ChangeEvent, KeyboardEvent, ReactNode } from 'react'
import type { InputNode } from '../../../engine/protocol/tree.ts'
import { classNames } from '../class-names.ts'
import type { ElementProps } from '../scope.ts'
import { useDraft } from './use-draft.ts'

type Field = HTMLInputElement | HTMLTextAreaElement

export function Input({ node, path, scope: { view, send, site } }: ElementProps<InputNode>): ReactNode {
  const { key, label, placeholder, value = '', submitLabel = 'submit', rows = 1 } = node.props
  const state = view.fields[path]
  const [text, type] = useDraft(state?.type === 'Input' ? state.text : value)
  const hasRing = view.ring === path

  const field = {
    className: 'el-field-text',
    value: text,
    placeholder,
    tabIndex: -1,
    spellCheck: false,
    autoComplete: 'off',
    'aria-label': label?.trim() || placeholder?.trim() || key,
    onFocus: () => hasRing || send({ type: 'focus', site, path }),
    onChange: ({ target }: ChangeEvent<Field>) => {
      type(target.value)
      send({ type: 'input', site, path, text: target.value, isSubmit: false })
    },
    onKeyDown: (event: KeyboardEvent<Field>) => {
      if (event.key !== 'Enter' || event.nativeEvent.isComposing || (rows > 1 && event.shiftKey)) return
      event.preventDefault()
      send({ type: 'input', site, path, text, isSubmit: true })
      type('')
    },
  }
  return (
    <label data-path={path} data-control className="el-input">
      {label && <span className="el-field-label">{label}</span>}
      <span className={classNames('el-field', hasRing && 'has-ring')}>
        {rows > 1 ? <textarea {...field} rows={rows} /> : <input {...field} />}
        {hasRing && <span className="el-submit">↵ {submitLabel}</span>}
      </span>
    </label>
  )
}
