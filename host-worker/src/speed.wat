;; Takes square roots, each of which waits for the last, until its fuel is gone. Ordinary code that
;; stays in cache burns fuel hardly more slowly than this.
(module
  (memory (export "memory") 1)
  (func (export "_start") (local $x f64)
    (loop $forever
      (local.get $x)
      (f64.sqrt (f64.add (f64.const 1)))
      (f64.sqrt (f64.add (f64.const 2)))
      (f64.sqrt (f64.add (f64.const 3)))
      (f64.sqrt (f64.add (f64.const 4)))
      (local.set $x)
      ;; The test keeps the compiler from dropping the work.
      (br_if $forever (f64.gt (local.get $x) (f64.const 0))))))
