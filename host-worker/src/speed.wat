;; Normalises vectors until its fuel is gone, at about a packer's rate.
(module
  (memory (export "memory") 1)
  (func (export "_start") (local $at i32) (local $x v128) (local $y v128)
    (loop $forever
      (local.set $x (f32x4.sub (v128.load (local.get $at)) (v128.const f32x4 1 2 3 4)))
      (local.set $y (f32x4.sub (v128.load offset=16384 (local.get $at)) (v128.const f32x4 4 3 2 1)))
      (v128.store offset=32768 (local.get $at)
        (f32x4.div
          (local.get $x)
          (f32x4.sqrt
            (f32x4.add
              (f32x4.mul (local.get $x) (local.get $x))
              (f32x4.mul (local.get $y) (local.get $y))))))
      (local.set $at (i32.and (i32.add (local.get $at) (i32.const 16)) (i32.const 4095)))
      (br $forever))))
