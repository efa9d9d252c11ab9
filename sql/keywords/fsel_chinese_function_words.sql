-- Chinese function words, simplified and traditional, with the combinations of them that the
-- segmenter takes for words. Libraries' lists have single characters only, or content words.
CREATE MACRO main.fsel_chinese_function_words() AS TABLE
    SELECT lists.role, unnest(regexp_extract_all(lists.words, '\S+')) AS word
    FROM (
        VALUES
            ('negation', '不 没 沒 没有 沒有 无法 無法 不能 未'),
            ('function', '
            的 地 得 之 了 着 著 过 過 吗 嗎 呢 吧 啊 呀 嘛 哦 啦 哈 么 麼 们 們 是 在 有 无 無
            也 都 就 还 還 又 才 很 太 挺 更 最 较 較 再 已 将 將 会 會 能 可 要 想 所 等 只 均
            和 与 與 及 或 而 且 并 並 但 则 則 却 卻 因 若 如 即 把 被 对 對 从 從 向 于 於 以
            为 為 由 给 給 跟 让 讓 比 到 至 来 來 去 上 下 中 里 裡 内 內 前 后 後 时 時 说 說
            我 你 您 他 她 它 咱 其 这 這 那 此 该 該 本 各 每 某 哪 谁 誰 啥 个 個 些 点 點 次
            元 岁 歲 万 萬 亿 億 页 頁 位 名 种 種
            一 二 两 兩 三 几 幾 多 年 月 日 号 號 请 請 帮 幫 别 別 真 人
            已经 已經 以及 或者 而且 并且 並且 但是 可是 不过 不過 因为 因為 所以 因此 如果 虽然
            雖然 然后 然後 然而 于是 於是 对于 對於 为了 為了 由于 由於 关于 關於 通过 通過 根据
            根據 除了 作为 作為 就是 还是 還是 不是 只是 也是 都是 还有 還有 只有 只要 是否 可以
            能够 能夠 可能 应该 應該 需要 不会 不會 不要 非常 特别 特別 比较 比較 十分 有点 有點
            一直 一定 一样 一樣 一般来说 仍然 依然 居然 竟然 根本 其实 其實 实在 實在 真的 真是
            我们 我們 你们 你們 他们 他們 她们 她們 它们 它們 咱们 咱們 自己 本人 大家 别人 別人
            这个 這個 那个 那個 这些 這些 那些 这样 這樣 那样 那樣 这里 這裡 那里 那裡 这么 這麼
            那么 那麼 这种 這種 那种 那種 这是 這是 这次 這次 其中 其他 任何 所有 一切 有些 每个
            什么 什麼 怎么 怎麼 怎样 怎樣 怎么样 怎麼樣 如何 为什么 為什麼 为何 為何 哪些 哪个
            哪里 哪裡 多少 一个 一個 一些 一种 一種 一下 一点 一點 一次 两个 兩個 几个 幾個 的话
            的話 时候 時候 之后 之後 之前 以后 以後 以上 以下 之一 之间 之間 目前 现在 現在 请问
            請問 进行 進行 件 条 條 张 張 份 用 找 我要 我想 这笔 這筆 这家 這家
            当时 當時 后来 後來 简直 簡直 还会 還會
        ')
    ) AS lists (role, words);
