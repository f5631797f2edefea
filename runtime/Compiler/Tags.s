# The two exception tags of the tool conventions. C cannot define a tag.
# Objects from LLVM before 22 have weak definitions of their own.

	.tagtype __cpp_exception i32
	.weak __cpp_exception
__cpp_exception:

	.tagtype __c_longjmp i32
	.weak __c_longjmp
__c_longjmp:
