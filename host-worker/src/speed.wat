;; Sweeps 16 KiB with vector arithmetic until its fuel is gone.
(module
  (memory (export "memory") 1)
  (func (export "_start") (local $at i32) (local $value v128)
    (loop $forever
      (local.set $value (v128.load (local.get $at)))
      (v128.store (local.get $at)
        (f32x4.sqrt
          (f32x4.add
            (f32x4.mul (local.get $value) (local.get $value))
            (v128.const f32x4 1 2 3 4))))
      (local.set $at (i32.and (i32.add (local.get $at) (i32.const 16)) (i32.const 16383)))
      (br $forever))))
