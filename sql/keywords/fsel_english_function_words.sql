-- English function words. A `particle` may end a phrase, a `negation` may start one, and a `link`
-- may be its middle word. Libraries' lists have content words such as bill, fire and top.
-- The particle d ends Ph.D. and vitamin D.
CREATE MACRO main.fsel_english_function_words() AS TABLE
    SELECT lists.role, unnest(regexp_extract_all(replace(lists.words, '’', ''''), '\S+')) AS word
    FROM (
        VALUES
            ('particle', 'up down out off back d'),
            ('negation', 'not no'),
            ('link', 'of per'),
            ('function', '
            a an the this that these those some any each every all both either neither another
            other others such same own few many much more most less least several enough none
            i me my mine myself we us our ours ourselves you your yours yourself yourselves u
            he him his himself she her hers herself it its itself they them their theirs themselves
            one ones someone somebody something anyone anybody anything everyone everybody
            everything nobody nothing somewhere anywhere everywhere somehow
            what which who whom whose when where why how whatever whenever wherever whoever whether
            am is are was were be been being have has had having do does did doing done
            can cannot could may might must shall should will would ought let get gets got getting
            gotten need needs want wants wanted like gonna wanna seem seems
            able possible know tell think say says said try tries tried trying come came give gave
            given goes going went gone made using actually lot see comes way
            about above across after against along among around as at before behind below beside
            between beyond by despite during except for from in inside into near on onto over since
            through throughout till to toward towards under until upon via vs with within without
            and or but nor so if then than because although though while unless whereas however
            therefore thus hence else otherwise etc eg ie
            again ago almost already also always anymore anyway even ever here there just maybe
            never now often once only perhaps quite rather really still too very well yet please
            i’m i’ve i’d i’ll we’re we’ve we’d we’ll you’re you’ve you’d you’ll he’s he’d he’ll
            she’s she’d she’ll it’s it’d it’ll they’re they’ve they’d they’ll that’s that’d that’ll
            there’s here’s what’s what’re what’ll who’s where’s when’s why’s how’s how’d let’s
            isn’t aren’t wasn’t weren’t hasn’t haven’t hadn’t don’t doesn’t didn’t can’t couldn’t
            won’t wouldn’t shouldn’t mustn’t needn’t ain’t could’ve would’ve should’ve
            im ive youre thats whats hows isnt arent wasnt hasnt havent dont doesnt didnt cant wont
            couldnt wouldnt shouldnt isn aren wasn weren hasn haven hadn don doesn didn couldn
            wouldn shouldn ain s t m ll re ve n’t
        ')
    ) AS lists (role, words);
