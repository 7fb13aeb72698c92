import { anyNumber, boolean, oneOf, rule, string } from '../catalog/value-rules.ts'
import { isFields, type Fields } from '../protocol/fields.ts'
import { didYouMean } from '../wording/did-you-mean.ts'
import { strings, type FieldChecker } from './check-fields.ts'

const FIELD_RULES = {
  type: oneOf('string', 'number', 'boolean', 'directory', 'file'),
  title: string,
  description: string,
  default: rule(
    'a string, a number, true, false or a list of strings',
    value => (value !== null && typeof value !== 'object') || !strings(value),
  ),
  options: rule('a list of at least one string', value => !strings(value) && (value as string[]).length > 0),
  required: boolean,
  multiple: boolean,
  sensitive: boolean,
  min: anyNumber,
  max: anyNumber,
}

function checkOptions(field: Fields, path: string[], { report }: FieldChecker): void {
  if (FIELD_RULES.options(field.options)) return
  if (field.type !== 'string' || field.multiple || field.sensitive) {
    report('fatal', [...path, 'options'], 'is only for a string that is neither multiple nor sensitive', 'Take it out.')
  } else if (field.default === undefined ? !field.required : !(field.options as unknown[]).includes(field.default)) {
    report('fatal', [...path, 'default'], 'must be one of the options', 'Name one, or make the field required.')
  }
}

export function checkUserConfig(config: Fields, checker: FieldChecker): void {
  const { report, check } = checker
  for (const [name, field] of Object.entries(config)) {
    const path = ['userConfig', name]
    if (!/^[A-Za-z_]\w*$/.test(name)) {
      report('fatal', path, 'is no usable name', 'Use letters, digits and underscores, and do not start with a digit.')
    } else if (!isFields(field)) {
      report('fatal', path, 'must be an object', 'Give it a type, a title and a description.')
    } else {
      for (const needed of ['type', 'title', 'description'].filter(key => field[key] === undefined)) {
        report('fatal', [...path, needed], 'is missing', 'Give each option a type, a title and a description.')
      }
      for (const key of Object.keys(field).filter(one => !Object.hasOwn(FIELD_RULES, one))) {
        report(
          'fatal',
          [...path, key],
          'is no field of an option',
          didYouMean(key, Object.keys(FIELD_RULES)) ?? 'Take it out.',
        )
      }
      check('fatal', path, field, FIELD_RULES)
      checkOptions(field, path, checker)
    }
  }
}
