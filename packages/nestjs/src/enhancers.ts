import {
  type CallHandler,
  type CanActivate,
  type ExecutionContext,
  Inject,
  Injectable,
  type NestInterceptor,
  Optional,
} from '@nestjs/common'
import type { Observable } from 'rxjs'
import type { FlowControl } from './flow-control.ts'
import { FLOW_CONTROL, IS_REAL } from './tokens.ts'

/** A class that one app has wired keeps these enhancers in any other app of the process, which may lack the module. */
@Injectable()
export class Enhancer {
  @Optional()
  @Inject(FLOW_CONTROL)
  injected?: FlowControl

  protected get flowControl(): FlowControl | undefined {
    return this.injected?.[IS_REAL] === true ? this.injected : undefined
  }

  protected guard(context: ExecutionContext, afterGuards: boolean): boolean | Promise<boolean> {
    const { flowControl } = this
    const limits = flowControl?.table.of(context)
    if (!limits) return true
    const guarding = context.getType() === 'http' ? flowControl!.http! : flowControl!.messages
    return guarding.guard(context, limits, afterGuards)
  }
}

/** Stands before all other guards. */
export class FirstGuard extends Enhancer implements CanActivate {
  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    return this.guard(context, false)
  }
}

/** Stands after all other guards. A guard costs a request far less than an interceptor does. */
export class LastGuard extends Enhancer implements CanActivate {
  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    return this.guard(context, true)
  }
}

/** Sees how a message ends, which no response tells. */
export class MessageInterceptor extends Enhancer implements NestInterceptor {
  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> | Promise<Observable<unknown>> {
    return this.flowControl ? this.flowControl.messages.intercept(context, next) : next.handle()
  }
}
