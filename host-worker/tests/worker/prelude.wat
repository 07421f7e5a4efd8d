;; What every test guest starts with. The first 1024 bytes of memory belong to these helpers.
(import "wasi_snapshot_preview1" "args_get" (func $args_get (param i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "args_sizes_get" (func $args_sizes_get (param i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "clock_res_get" (func $clock_res_get (param i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "clock_time_get" (func $clock_time_get (param i32 i64 i32) (result i32)))
(import "wasi_snapshot_preview1" "environ_get" (func $environ_get (param i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "environ_sizes_get" (func $environ_sizes_get (param i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "fd_close" (func $fd_close (param i32) (result i32)))
(import "wasi_snapshot_preview1" "fd_fdstat_get" (func $fd_fdstat_get (param i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "fd_fdstat_set_flags" (func $fd_fdstat_set_flags (param i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "fd_filestat_get" (func $fd_filestat_get (param i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "fd_prestat_dir_name" (func $fd_prestat_dir_name (param i32 i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "fd_prestat_get" (func $fd_prestat_get (param i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "fd_read" (func $fd_read (param i32 i32 i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "fd_seek" (func $fd_seek (param i32 i64 i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "fd_tell" (func $fd_tell (param i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "fd_write" (func $fd_write (param i32 i32 i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "poll_oneoff" (func $poll_oneoff (param i32 i32 i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "proc_exit" (func $proc_exit (param i32)))
(import "wasi_snapshot_preview1" "random_get" (func $random_get (param i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "sched_yield" (func $sched_yield (result i32)))

(memory (export "memory") 1)
(data (i32.const 16) "0123456789abcdef")
(data (i32.const 32) "\"\n")
(data (i32.const 64) "{\"circles\":[[\"1/2\",\"1/2\",\"1/2\"],[\"3/2\",\"1/2\",\"1/2\"]]}\n")

(func $buffer (param $at i32) (param $length i32)
  (i32.store (i32.const 0) (local.get $at))
  (i32.store (i32.const 4) (local.get $length)))

(func $write (param $fd i32) (param $at i32) (param $length i32)
  (call $buffer (local.get $at) (local.get $length))
  (drop (call $fd_write (local.get $fd) (i32.const 0) (i32.const 1) (i32.const 8))))

(func $good (call $write (i32.const 1) (i32.const 64) (i32.const 54)))

;; Reads stdin to address 256, and returns its length.
(func $read (result i32)
  (call $buffer (i32.const 256) (i32.const 512))
  (drop (call $fd_read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 8)))
  (i32.load (i32.const 8)))

(func $n_is_two (result i32)
  (drop (call $read))
  (i32.eq (i32.load16_u (i32.const 261)) (i32.const 0x2c32)))

;; Prints memory as a JSON string of hexadecimal digits.
(func $dump (param $at i32) (param $length i32) (local $byte i32)
  (call $write (i32.const 1) (i32.const 32) (i32.const 1))
  (loop $next
    (local.set $byte (i32.load8_u (local.get $at)))
    (call $digit (i32.shr_u (local.get $byte) (i32.const 4)))
    (call $digit (i32.and (local.get $byte) (i32.const 15)))
    (local.set $at (i32.add (local.get $at) (i32.const 1)))
    (br_if $next (local.tee $length (i32.sub (local.get $length) (i32.const 1)))))
  (call $write (i32.const 1) (i32.const 32) (i32.const 2)))

(func $digit (param $value i32)
  (call $write (i32.const 1) (i32.add (i32.const 16) (local.get $value)) (i32.const 1)))

(func $sleep (param $nanoseconds i64)
  (i32.store (i32.const 144) (i32.const 1))
  (i64.store (i32.const 152) (local.get $nanoseconds))
  (drop (call $poll_oneoff (i32.const 128) (i32.const 192) (i32.const 1) (i32.const 8))))

(func $grow_to_the_cap (drop (memory.grow (i32.const 1023))))
