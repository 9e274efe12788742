// The names that a sample in the manual may use without introducing them.
declare const app: import('express').Express
declare const spillway: import('@spillway/core').Spillway
declare const redis: import('ioredis').Redis
