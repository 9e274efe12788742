/** Calls back after each assignment to a property. For `onRoute`, where that is all that a router shows of its choice. */
export function onAssignment(holder: object, name: string, listener: () => void): void {
  const earlier = Object.getOwnPropertyDescriptor(holder, name)
  let value: unknown = Reflect.get(holder, name)
  Object.defineProperty(holder, name, {
    configurable: true,
    enumerable: true,
    get: () => value,
    set(assigned: unknown) {
      value = assigned
      earlier?.set?.call(holder, assigned)
      listener()
    },
  })
}
